//! What the words read so far have settled, other than the things that they spoke of.

use rummage_model::{Amount, Condition, Effect, EntersWith, Group, Token, Variable, Word as Name, Zone};

use super::{Link, Mention};

#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "a line has few facts")]
pub enum Fact {
    /// Something refers to this variable.
    Uses(Variable),
    /// A pronoun meant this entry of the mentions.
    Refers(usize),
    /// This is to be noted before the instruction being read.
    Notes(Variable, Group),
    /// This is to be done before the instruction being read: the choice of "a color of your choice".
    Before(Effect),
    /// These players took up the latest offer to several.
    Takers(Group),
    /// "Any opponent may": the "they" of "If they do" is whichever of them does.
    OfferedToOpponents,
    /// A combat phase was added, for "that combat".
    AddedCombat,
    /// An extra turn was added, for "that turn".
    AddedTurn,
    /// The event is a block.
    Block,
    /// This object was named, if only in passing.
    NamedThis,
    /// This was spoken of only in passing, and a reference means it if it can mean nothing else.
    InPassing(Mention),
    /// The latest roll of the dice came to this, modifiers included.
    Rolled(Amount),
    /// Of two dice, the result that was not chosen.
    OtherResult(Amount),
    /// A kind of counter has been chosen or reached, for "that kind".
    KindOfCounter,
    /// The sentence being read is in place of an instruction with this amount.
    Replaces(Amount),
    /// This variable is set whether or not an "instead" applies.
    Shared(Variable),
    /// So many coins were flipped, and this many of the flips were won.
    Flipped(Amount, Amount),
    /// A condition asked how those flips went.
    AsksOfFlip,
    /// The library was searched, where that was a choice, if this holds.
    SearchedLibrary(Condition),
    /// The latest token to be described.
    Described(Token, EntersWith),
    /// Cards were separated into these piles.
    Piles(Mention, [Group; 2]),
    /// The words that were voted for.
    VoteOptions(Vec<Name>),
    /// A condition compared these, for "the difference".
    Compared(Amount, Amount),
    /// A condition asked for at least so much of this, for "that many".
    Counted(Amount),
    /// The Army that was chosen (CR 701.47c).
    Amassed(Group),
    /// "repeat this process" sets this variable.
    Repeats(Variable),
    /// The subject was given card types in place of its own.
    SetTypes,
    /// The instruction being read brings this about, to be mentioned after it.
    Produces(Mention),
    /// "destroyed this way": an instruction did this. `open` if its amount was not a fixed number.
    Did {
        verb: &'static str,
        result: Mention,
        variable: Variable,
        open: bool,
    },
    /// The ability's cost did this to these objects.
    Paid(&'static str, Mention),
    /// You have clashed, and won if this holds.
    Clashed(Condition),
    /// The event is the putting of a sticker.
    EventSticker,
    /// The event has an amount, for "that much".
    EventAmount,
    /// The event has two permanents in it. A subject with a name, "equipped creature", goes by that name afterwards.
    Parties {
        subject: Group,
        is_named: bool,
        other: Mention,
    },
    /// These were picked out of a pool, and are not among "the rest".
    Took {
        pool: Mention,
        taken: Group,
    },
    /// What follows is done in place of what was said before: "otherwise", "instead".
    Alternative,
    /// The source and the recipients of the latest damage.
    Damaged(Mention, Vec<Group>),
    /// The clause being read makes variables from this one on.
    ClauseBegins(Variable),
    /// What was mentioned from this entry on was in the branch of an "if".
    Branch(usize),
    UsesX,
    /// X can't be worked out once at the start of the sentence.
    XInPlace,
    XIs(Amount),
    /// The X of a cost is how many counters it removed.
    RemovedX,
    /// This is to be noted as the spell is cast.
    AsCast(Amount),
    /// A cost has an X in it.
    CostsX,
    /// The ability adds mana.
    AddsMana,
    /// Several players followed one instruction.
    SeveralActed,
    UsesDuration,
    /// The text places this object in a zone (CR 113.6b, 113.6m).
    ThisIn(Zone),
    /// "is in the command zone or on the battlefield"
    AlsoInCommandZone,
    /// "is in your graveyard or on the battlefield"
    AlsoInGraveyard,
    /// The ability triggers on this object's entering.
    TriggersOnEntering,
    /// The event put these cards into a graveyard.
    EventBuried(Group),
    /// "Count the number of ...": X stands for "that number".
    CountedAsX,
    /// The sentence being read opens with "For each color" or the like.
    EachQuality(rummage_model::Characteristic),
    /// An earlier part of the ability moves this object off the battlefield.
    ThisLeft,
    /// A copy is given this object's name.
    GivenThisName,
    Needs(Link),
    Gives(Link),
}
