mod corpus;
mod shared;
