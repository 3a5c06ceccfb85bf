//! One-shot effects: the instructions of spells and abilities (CR 608, 610).

use std::sync::Arc;

use derive_generic_visitor::DriveMut;
use serde::{Deserialize, Serialize};

use crate::{
    Ability, Amount, Card, CastingTerms, Change, Choice, Clause, Condition, Continuous, Cost, CounterKind, Destination,
    Dungeon, Duration, EntersWith, Face, Filter, Group, KeywordAction, ManaTerms, Production, Selection, Step,
    SubtypeKind, Trigger, Triggered, Variable, Word,
};

/// An instruction.
///
/// `who` is its subject. Each of those players in turn order makes their choices as [`Group::Actor`], and then it
/// happens to all at once (CR 101.4).
///
/// Carrying one out has a *result*: the objects or players that it really affected, an amount (the damage or life,
/// or else how many those are), and whether it was done. That of a compound is its parts' together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub enum Effect {
    /// An empty one does nothing.
    Sequence(Vec<Effect>),
    If {
        condition: Condition,
        then: Box<Effect>,
        otherwise: Box<Effect>,
    },
    /// Offered only if it can be done. Each player decides alone, and is the `Actor` of the effect.
    May {
        who: Group,
        effect: Box<Effect>,
    },
    /// "may pay". The player can always refuse. It sets X if the cost has one.
    Pay {
        who: Group,
        cost: Vec<Cost>,
    },
    /// "... If you do, ... If you don't, ...". "Unless" is an `attempt` to `Pay` with only an `otherwise`.
    IfDone {
        attempt: Box<Effect>,
        then: Box<Effect>,
        otherwise: Box<Effect>,
    },
    /// "tap or untap", "gains your choice of flying or haste": chosen on resolution.
    OneOf {
        who: Group,
        options: Vec<Effect>,
    },
    /// One player after another chooses an option, possible or not, and it is carried out (CR 701.55).
    VillainousChoice {
        who: Group,
        options: Vec<Effect>,
    },
    /// For each, as [`Group::Member`]: clause by clause for all at once, or one by one where that can't be (CR 608.2f).
    ForEach(Group, Box<Effect>),
    /// One player after another carries out the whole of it, as both [`Group::Member`] and [`Group::Actor`].
    InTurn {
        who: Group,
        order: PlayerOrder,
        effect: Box<Effect>,
    },
    Repeat(Amount, Box<Effect>),
    /// "Repeat this process": again and again, for as long as it is done.
    RepeatWhileDone(Box<Effect>),
    /// "Do this only once each turn": skipped if this source's has been done this turn.
    OnceEachTurn(Box<Effect>),
    /// Actions that all happen at once: "Create a Clue token and a Food token".
    Simultaneous(Vec<Effect>),
    /// The permanent performs a keyword action, which can be replaced as a whole: "it explores".
    Perform {
        keyword_action: KeywordAction,
        what: Group,
        process: Box<Effect>,
    },
    /// "Starting with you, each player may pay any amount of mana." The result's amount is the total.
    PayAny {
        who: Group,
        what: Resource,
    },
    /// Reports a keyword action, for [`crate::Trigger::Does`]: once for each of `what`, or else once for each player.
    Announce {
        who: Group,
        keyword_action: KeywordAction,
        what: Option<Group>,
        other: Option<Group>,
    },
    /// "..., where X is ...": worked out once, first.
    WithX(Amount, Box<Effect>),
    /// Keeps the result under this name, in place of any earlier one.
    Remember(Variable, Box<Effect>),
    /// Does nothing; its result is this group as it is now. It is remembered for a later "those creatures".
    Bind(Group),
    /// A keyword action as its expansion (CR 701), with its words in the imperative: "amass Zombies 2".
    Keyword(String, Box<Effect>),
    /// A delayed triggered ability (CR 603.7): once, or every time for a duration. It keeps X and what was
    /// remembered. It keeps the targets too unless it has its own, and the event's participants as `Remembered` only.
    Delayed {
        ability: Arc<Triggered>,
        repeats: bool,
        duration: Duration,
    },
    /// "When you do, ..." (CR 603.12). It keeps X, the event, and what was remembered; its targets are its own.
    Reflexive(Arc<Clause>),
    /// "When you do, choose one —"
    ReflexiveModal(Arc<crate::Modal>),
    /// "may pay {1} any number of times", or up to `most` times. The result's amount is how often they did.
    PayTimes {
        who: Group,
        cost: Vec<Cost>,
        most: Option<u8>,
    },
    /// Makes known what was chosen by [`NamedChoice::Secret`]. As a cost, only the player who chose can pay it.
    RevealChoices,
    /// Shuffles face-down cards in exile. The result is those cards in their new order, which nobody knows.
    ShufflePile(Group),
    /// As `Choose`, but the choices are revealed only once all have been made.
    ChooseSecretly {
        who: Group,
        choice: Choice,
    },
    /// The player divides the total among any number of these, and the effect has each part as [`Amount::Share`] (CR
    /// 608.2d).
    Divide {
        who: Group,
        total: Amount,
        among: Group,
        effect: Box<Effect>,
    },
    /// Once for each kind of counter on these, which is then the chosen kind.
    ForEachKindOfCounter(Group, Box<Effect>),
    /// "a counter of that kind": the one chosen in this resolution, if any.
    PutChosenCounter(Group),
    RemoveChosenCounter(Group),
    /// "remove up to three stun counters from among ...". The result's amount is their number.
    RemoveCountersUpTo {
        kind: Option<CounterKind>,
        most: Amount,
        from: Group,
    },
    /// Moves one counter of each kind that `to` has none of (CR 122.5).
    MoveNewKinds {
        from: Group,
        to: Group,
    },
    /// They return to their owners' hands during your next untap step, as you untap your permanents (CR 502.3).
    ReturnAsYouUntap(Group),
    /// "the same number and kind of counters" as were put in the event.
    PutSameCounters(Group),
    /// "one of each of those kinds of counters"
    PutSameKinds(Group),
    /// Starting with you, these players bid life until the high bid stands. The opening bid is yours, and is any number
    /// if none is given. The result is the high bidder, and its amount the high bid.
    Bid {
        who: Group,
        opening: Option<u8>,
    },
    /// You put your graveyard in an order of your choice, or with `true` in a random one.
    ReorderGraveyard(bool),
    /// "reselect which player or permanent it is attacking" (CR 508.7)
    Reselect {
        attacker: Group,
        players_only: bool,
    },
    /// A locked door of your choice, of one of these Rooms (CR 709.5f).
    UnlockDoor(Group),
    /// A door of your choice, of one of these Rooms, is locked if it is unlocked, and unlocked if not (CR 709.5g).
    LockOrUnlockDoor(Group),
    /// "It's attacking that player": these creatures join the attack on one of those, your choice (CR 506.3, 508.4).
    JoinAttack(Group, Group),
    /// You flip a coin (CR 705). The result is done, with an amount of 1, if you win the flip.
    FlipCoin {
        win: Box<Effect>,
        lose: Box<Effect>,
    },
    /// You flip a coin that nobody wins or loses (CR 705.2). The result is done, with an amount of 1, for heads.
    FlipForHeads,
    /// You roll so many dice with this many sides; the result's amount is their total (CR 706).
    RollDice(Amount, u8),
    /// Starting with you, each player votes (CR 701.38). See [`Amount::Votes`] and [`Group::Voters`]. For a ballot of
    /// objects or players, the result is those with the most votes, and [`Group::VotedFor`] has them all.
    Vote {
        vote_options: VoteOptions,
        secret: bool,
    },

    /// Creates continuous effects (CR 611.2).
    Apply(Vec<Continuous>, Duration),

    /// Each source deals each amount to each of those recipients, all at once.
    Damage {
        source: Group,
        parts: Vec<(Amount, Group)>,
    },
    Fight(Group, Group),
    GainLife {
        who: Group,
        amount: Amount,
    },
    LoseLife {
        who: Group,
        amount: Amount,
    },
    /// Of the two players in the group (CR 701.12c).
    ExchangeLife(Group),
    /// CR 119.5
    SetLife {
        who: Group,
        amount: Amount,
    },

    Draw {
        who: Group,
        amount: Amount,
    },
    Mill {
        who: Group,
        amount: Amount,
    },
    Scry {
        who: Group,
        amount: Amount,
    },
    Surveil {
        who: Group,
        amount: Amount,
    },
    /// Only cards in the actor's own hand can be selected.
    Discard {
        who: Group,
        what: Selection,
    },
    /// Only permanents that the actor controls can be selected.
    Sacrifice {
        who: Group,
        what: Selection,
    },
    Destroy {
        what: Selection,
        can_regenerate: bool,
    },
    /// Exile, return, put.
    Move {
        who: Group,
        what: Selection,
        to: Destination,
    },
    /// "exile ... until this leaves the battlefield" (CR 610.3)
    ExileUntilThisLeaves(Selection),
    /// The same, until the next such event: "until an opponent becomes the monarch".
    ExileUntil(Selection, Box<Trigger>),
    /// Only chooses; the result is what was chosen.
    Choose {
        who: Group,
        choice: Choice,
    },
    /// The result is the pile that was chosen.
    ChoosePile {
        who: Group,
        piles: [Group; 2],
    },
    /// Chooses from [`Group::Cards`] with the whole zone in view, and may fail to find (CR 701.23).
    Search {
        who: Group,
        choice: Choice,
    },
    Reveal {
        who: Group,
        what: Selection,
    },
    Look {
        who: Group,
        at: Group,
    },
    /// These players shuffle their libraries.
    Shuffle(Group),
    /// "choose a color". Kept for this resolution, and on the source for its linked abilities (CR 607.2d).
    Name {
        who: Group,
        naming: NamedChoice,
    },

    Tap(Selection),
    Untap(Selection),
    /// "doesn't untap during its controller's next untap step"
    SkipNextUntap(Group),
    /// On permanents, cards or players: "you get {E}{E}".
    PutCounters {
        kind: CounterKind,
        amount: Amount,
        on: Selection,
    },
    RemoveCounters {
        kind: CounterKind,
        amount: Amount,
        from: Selection,
    },
    /// So many counters of the chooser's choice, or all of them.
    RemoveAnyCounters {
        amount: Option<Amount>,
        from: Group,
    },
    /// So many or all, of one kind or of any (CR 122.5).
    MoveCounters {
        kind: Option<CounterKind>,
        amount: Option<Amount>,
        from: Group,
        to: Group,
    },
    /// "move any number of +1/+1 counters from other permanents you control onto this creature"
    MoveSomeCounters {
        kind: Option<CounterKind>,
        from: Group,
        to: Group,
    },
    /// As many of each kind as `of` has or last had: "put those counters on", "double each kind of counter". `of` may be
    /// [`Group::Recipient`].
    CopyCounters {
        of: Group,
        to: Group,
    },
    /// The source keeps these players under this word, for its linked abilities (CR 607.2d). See [`Group::Noted`].
    NotePlayers(Word, Group),
    /// Adds to a [`crate::Value::Tally`].
    Tally(Group, Word, Amount),
    Proliferate,
    Attach {
        what: Group,
        to: Selection,
    },
    Unattach(Group),
    /// Makes the [`Group::Attached`] of cards in exile this permanent: haunt, cipher.
    Link {
        what: Group,
        to: Group,
    },
    /// Keeps these on the source for its linked abilities, in place of any before. See [`Filter::WasChosen`].
    KeepChoice(Group),
    /// Soulbond (CR 702.95).
    Pair(Group, Group),
    /// Of the two permanents in the group (CR 701.12b).
    ExchangeControl(Group),
    /// The text boxes of two permanents, either of which may be entering (CR 612.5).
    ExchangeText(Group, Group),
    Transform(Group),
    /// Permanents, or cards in exile.
    TurnFaceUp(Group),
    TurnFaceDown(Group),
    /// "Turn it face down. It's a 2/2 Cyberman artifact creature." (CR 708.2a)
    TurnFaceDownAs(Group, Arc<Face>),
    /// A flip card (CR 710).
    Flip(Group),
    /// Puts these two exiled cards onto the battlefield as one permanent with this face (CR 701.42).
    Meld(Group, Arc<Face>),
    /// The same, "tapped and attacking".
    MeldEntering(Group, Arc<Face>, Box<EntersWith>),
    /// One door of this Room: the right one, or the left (CR 709.5).
    Unlock {
        right: bool,
    },
    /// "becomes prepared", or unprepared (CR 722.3). In `Enters`, "enters prepared". See [`PREPARED`].
    Prepare(Group, bool),
    PhaseOut(Group),
    /// They phase in straight after the next such event, and not before (CR 610.4).
    PhaseOutUntil(Group, Box<Trigger>),
    PhaseIn(Group),
    /// "phases out until this leaves the battlefield" (CR 610.4); with `tapped`, "tap it as it phases in this way".
    PhaseOutUntilThisLeaves {
        what: Group,
        tapped: bool,
    },
    Exert(Group),
    RemoveDamage(Group),
    BecomeBlocked(Group),
    BecomeUnblocked(Group),
    /// The creature blocks one that attacks its controller, whatever restrictions there are (CR 509.3a).
    Block {
        blocker: Group,
        attacker: Selection,
    },
    /// Of two attackers, if each could be blocked by all that block the other: what blocks just one blocks the other.
    ExchangeBlockers(Group),
    /// For each of the keywords, and each variant of it, that one of `of` has: such a counter on one that is selected
    /// (CR 122.1b). The result's amount is the counters.
    PutKeywordCounters {
        keywords: Vec<crate::Keyword>,
        of: Group,
        on: Selection,
    },
    Regenerate(Group),
    RemoveFromCombat(Group),
    /// "becomes monstrous", "becomes renowned": lasts while it is the same object. For players, all game.
    Designate(Group, Word),
    Undesignate(Group, Word),
    Create {
        who: Group,
        amount: Amount,
        token: Token,
        enters_with: Box<EntersWith>,
    },
    /// With no name it is named after its source.
    Emblem {
        who: Group,
        name: Option<Word>,
        abilities: Vec<Ability>,
    },

    AddMana {
        who: Group,
        mana: Production,
        terms: Arc<ManaTerms>,
    },
    /// Until end of turn you may take this special action, any number of times (CR 116.2c). One that adds mana can be
    /// taken whenever a mana ability could be activated.
    AllowAction(Arc<crate::Activated>),
    /// "double the value of X" of a spell (CR 107.3).
    DoubleX(Group),
    /// "have the value of X become 5", of a spell or ability.
    SetX(Group, Amount),
    /// "reselect its target at random", from all that are legal. With too few, they stay.
    ReselectTargetsAtRandom(Group),
    /// Puts one counter of a kind that one of `like` has: of the kind that you choose, or with `each`, of every such
    /// kind. With `or_remove` you may remove one instead.
    CounterLike {
        like: Group,
        each: bool,
        on: Selection,
        or_remove: bool,
    },
    /// "loses all unspent mana". The result's amount is that mana.
    LoseUnspentMana(Group),
    /// The controller of each of these permanents activates one of its mana abilities, if able.
    ActivateManaAbilities(Group),
    /// A countered spell goes to `to`: the graveyard unless the card says otherwise.
    Counter {
        what: Group,
        to: Destination,
    },
    /// You copy spells or abilities. With `new_targets` you may choose new ones; with `target`, each copy targets that.
    CopySpell {
        what: Group,
        new_targets: bool,
        target: Option<Group>,
        except: Vec<Change>,
    },
    /// "Change the target of ...": one target, to another legal one of your choice, or to this (CR 115.7a-b).
    ChangeTarget {
        what: Group,
        to: Option<Group>,
    },
    /// "Change the targets of...": each to another legal one, which is one of `to`, or else none of them (CR 115.7a).
    ChangeEachTarget {
        what: Group,
        to: Option<Group>,
    },
    /// "You may choose new targets for ..." (CR 115.7d)
    ChooseNewTargets(Group),
    /// Copies cards in their zone, to be cast (CR 707.12).
    CopyCard(Group),
    /// Creates a copy of this card, to be cast (CR 707.13).
    CreateCard(Arc<Card>),
    /// Casts during resolution (CR 608.2g); the player may always decline. With `lands`, "play".
    Cast {
        who: Group,
        what: Selection,
        lands: bool,
        terms: Box<CastingTerms>,
    },
    /// Into one of these, unless you are in a dungeon (CR 701.49).
    Venture(Vec<Arc<Dungeon>>),
    /// With the dungeon that goes with it (CR 726).
    TakeInitiative(Group, Arc<Dungeon>),
    /// "It becomes day", or night.
    BecomeDay(bool),
    SkipNextTurn(Group),
    /// For a phase, its first step.
    SkipNextStep(Group, Step),
    /// These steps, after this phase.
    ExtraSteps(Vec<Step>),
    /// "an additional end step after this step" (CR 500.9)
    ExtraStep(Step),
    /// Carried out as this turn's second main phase ends, if that is still to come: to add phases after it (CR 500.8).
    AfterSecondMain(Box<Effect>),
    /// You choose some of these players, and give each of them one of their life totals (CR 119.7, 119.8).
    RedistributeLife(Group),
    /// "remove any number of counters from among ...", of one kind or of any. The result's amount is their number.
    RemoveSomeCounters {
        kind: Option<CounterKind>,
        from: Group,
    },
    /// CR 724.1
    EndTurn,
    /// CR 724.2
    EndCombatPhase,
    ReverseTurnOrder,
    /// "This ability still resolves if its target becomes illegal." It does nothing itself.
    StillResolves,
    /// Ends this permanent's effects that last [`Duration::UntilPaid`].
    EndEffect,
    /// These three do nothing outside a Planechase game (CR 901).
    RollPlanarDie,
    Planeswalk,
    /// "Chaos ensues."
    Chaos,
    /// You take cards from the top of your planar deck, and put them back or planeswalk to them.
    SortPlanes(crate::PlanarCards, crate::PlanarSorting),
    /// You set the top card of your scheme deck in motion (CR 701.32).
    SetInMotion,
    /// Ongoing schemes (CR 701.33).
    Abandon(Group),
    /// The result is the objects that got a sticker. Its amount is the unique vowels on the stickers (CR 123.6e).
    PutSticker(Box<crate::Stickering>),
    /// You open so many, one by one (CR 701.51).
    OpenAttractions(Amount),
    /// "Roll to visit your Attractions" (CR 701.52).
    RollToVisit,
    /// CR 729. The result is the players who did not win it.
    Subgame,
    /// CR 727. These exiled cards are left out, and then put onto the battlefield under your control.
    Restart(Group),

    BecomeMonarch(Group),
    /// These cards are commanders for the rest of the game, besides any others (CR 903.3).
    BecomeCommander(Group),
    /// The number of times that each commander has been cast from the command zone becomes 0 (CR 903.8).
    ResetCommanderCasts,
    /// The speed of those of these players who have none becomes 1 (CR 702.179).
    StartEngines(Group),
    ExtraTurn(Group),
    /// An extra turn after the next turn that they take.
    ExtraTurnAfterNext(Group),
    /// One player controls another during that player's next turn (CR 723.1).
    ControlNextTurn {
        who: Group,
        whom: Group,
    },
    /// "After this phase, there is an additional combat phase", perhaps "followed by an additional main phase".
    ExtraCombat {
        then_main: bool,
    },
    Win(Group),
    Lose(Group),

    /// The rest belong in [`crate::Replacement::Enters`], and change how the event's `Object` enters.
    EnterTapped,
    EnterUntapped,
    /// "enters under the control of ..."
    EnterUnder(Group),
    /// With a duration, a continuous effect from the moment that it enters: riot's haste. With none, a change of its
    /// copiable values: "As this enters, it becomes your choice of ..." (CR 707.2).
    EnterChanged(Vec<Change>, Option<Duration>),
    EnterWithCounters(CounterKind, Amount),
    /// With one counter of each kind that these have.
    EnterWithKindsOn(Group),
    /// With the number and kind of counters that these have or last had.
    EnterWithCountersOf(Group),
    /// "as a copy of any creature on the battlefield, except ..." (CR 707.9). The counters of what follows it in its
    /// sequence are exceptions too, which a later copy effect undoes (CR 707.9e).
    EnterAsCopy {
        of: Selection,
        except: Vec<Change>,
    },
}

/// The designation of a prepared permanent (CR 722.3a).
pub const PREPARED: &str = "prepared";

/// The tally of the X that was paid to turn a permanent face up (CR 702.37f).
pub const TURNED_UP_X: &str = "X paid to turn face up";
/// CR 702.131
pub const CITYS_BLESSING: &str = "city's blessing";
/// The designation of a card that surveilling put into a graveyard.
pub const SURVEILLED: &str = "surveilled";
/// The designation of a foretold card, and of the spell that it is cast as (CR 702.143c).
pub const FORETOLD: &str = "foretold";
/// CR 702.195
pub const ENDURING_STORY: &str = "enduring story";
/// The designation that a creature loses when another player gains control of it (CR 701.54a).
pub const RING_BEARER: &str = "Ring-bearer";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Resource {
    Mana,
    Life,
    Energy,
}

/// The order in which players take their turns at an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PlayerOrder {
    /// CR 101.4
    FromActivePlayer,
    /// "starting with you"
    FromYou,
    /// "starting with you and proceeding to the left", whatever the turn order is.
    ToTheLeft,
    ToTheRight,
}

/// What players vote for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub enum VoteOptions {
    Words(Vec<Word>),
    Among(Group),
    /// "for up to one creature"
    UpToOneOf(Group),
}

impl Effect {
    pub const NOTHING: Effect = Effect::Sequence(Vec::new());

    /// The instructions directly inside this one that are carried out along with it.
    pub fn parts(&self) -> Vec<&Effect> {
        match self {
            Effect::Sequence(parts)
            | Effect::Simultaneous(parts)
            | Effect::OneOf { options: parts, .. }
            | Effect::VillainousChoice { options: parts, .. } => parts.iter().collect(),
            Effect::If { then, otherwise, .. } | Effect::FlipCoin { win: then, lose: otherwise } => {
                vec![then, otherwise]
            }
            Effect::IfDone { attempt, then, otherwise } => vec![attempt, then, otherwise],
            Effect::May { effect, .. }
            | Effect::ForEach(_, effect)
            | Effect::Repeat(_, effect)
            | Effect::InTurn { effect, .. }
            | Effect::Divide { effect, .. }
            | Effect::ForEachKindOfCounter(_, effect)
            | Effect::RepeatWhileDone(effect)
            | Effect::OnceEachTurn(effect)
            | Effect::Perform { process: effect, .. }
            | Effect::WithX(_, effect)
            | Effect::Remember(_, effect)
            | Effect::Keyword(_, effect) => vec![effect],
            _ => Vec::new(),
        }
    }

    /// Whether it is one instruction to create tokens, which enter together however many kinds they are (CR 608.2f).
    pub fn only_creates(&self) -> bool {
        match self {
            Effect::Create { .. } => true,
            Effect::Simultaneous(_) | Effect::ForEach(..) => self.parts().into_iter().all(Effect::only_creates),
            _ => false,
        }
    }

    /// Whether this instruction or any inside it passes the test.
    pub fn any(&self, test: &impl Fn(&Effect) -> bool) -> bool {
        test(self) || self.parts().into_iter().any(|part| part.any(test))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub enum Token {
    /// Its name is as CR 111.4 gives it, without the word "Token": "Zombie Knight", "Treasure".
    Described(Arc<Face>),
    /// With all of a card's faces: an Incubator.
    Card(Arc<Card>),
    /// "an X/X green Ooze creature token"
    Sized(Arc<Face>, Amount, Amount),
    /// "... of the chosen color and type"
    OfChosenColorAndType(Arc<Face>, Amount, Amount),
    /// "a token that's a copy of ..., except ...": that many for each one selected.
    CopyOf(Selection, Vec<Change>),
}

/// What "choose a ..." asks for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub enum NamedChoice {
    Color,
    /// "a color other than blue"
    ColorBut(crate::Color),
    /// One that differs from the colour just chosen. Both are then "the chosen colors".
    SecondColor,
    CreatureType,
    BasicLandType,
    Subtype(SubtypeKind),
    /// "a nonland card name". See [`crate::Characteristic::Name`].
    CardName(Vec<Filter>),
    /// From the one to the other. See [`Amount::Chosen`].
    Number(Amount, Amount),
    /// A number that is a fact outside the game, for which the player's word is taken: "the number of pins you are
    /// wearing". See [`Amount::Chosen`].
    Declared(Word),
    /// "choose one result" of the latest roll. See [`Amount::Chosen`].
    Result,
    /// "secretly choose": only the chooser knows it, until [`Effect::RevealChoices`].
    Secret(Box<NamedChoice>),
    /// "choose 1, 2, or 3 at random"
    AtRandom(Box<NamedChoice>),
    /// One more for the source, which keeps them all: "a name chosen for this". A number can be chosen only once.
    Another(Box<NamedChoice>),
    NonbasicLandType,
    /// "choose black or red"
    ColorAmong(Vec<crate::Color>),
    /// "choose Island or Swamp"
    SubtypeAmong(Vec<crate::Subtype>),
    /// A creature type that hasn't been noted for the source, which then is.
    UnnotedCreatureType,
    /// "a creature type other than Wall"
    CreatureTypeBut(crate::Subtype),
    /// One of these objects' creature types that has not been chosen for the source. It goes within `Another`.
    NewCreatureTypeOf(Group),
    /// A name, or a card type, that at least so many of these have.
    Among(crate::Characteristic, Group, u8),
    /// "a kind of counter on ...". See [`Effect::PutChosenCounter`].
    CounterOn(Group),
    /// One of these kinds, of which it has none.
    CounterNotOn(Group, Vec<CounterKind>),
    /// "choose an opponent"
    Player(Group),
    /// "choose Khans or Dragons"; or card types, for [`crate::Characteristic::CardType`].
    Word(Vec<Word>),
}
