mod corpus;
mod mutation;
mod shared;
