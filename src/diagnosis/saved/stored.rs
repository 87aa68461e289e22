//! What a saved run holds. Every name here is in users' files.
//!
//! A change to a working type fails to compile until it is answered here:
//! - a new field is `#[serde(default)] name: Type`, or is listed after `unsaved`;
//! - a renamed field or variant keeps its old name with `#[serde(rename = "old")]`.

use std::ops::Range;

use super::mirror::{Stores, choices, converted, records};
use crate::{diagnosis, oracle, run, spectrum, suite, syntax};

impl Diagnosis {
    pub(crate) fn of(diagnosis: &diagnosis::Diagnosis) -> Self {
        Self::store(diagnosis)
    }

    pub(crate) fn unchecked(self) -> diagnosis::Diagnosis {
        self.restore()
    }
}

converted! {
    u32: syntax::TermId = |id| id.0, syntax::TermId;
    u32: syntax::FileId = |id| id.0, syntax::FileId;
    u32: run::EventId = |id| id.0, run::EventId;
    u32: run::CallId = |id| id.0, run::CallId;
    u32: run::ObjectId = |id| id.0, run::ObjectId;
    // JSON has no infinity, which a literal such as `1e999` is.
    Option<f64>: f64 = |&number| number.is_finite().then_some(number), |number| number.unwrap_or(f64::INFINITY);
}

records! {
    Diagnosis for diagnosis::Diagnosis {
        outcome: Outcome,
        run: Run,
        start: Option<u32>,
        slice: Vec<u32>,
        suspects: Vec<Suspect>,
        verdict: Option<Verdict>,
        explanation: Vec<String>,
        #[serde(default)] fix: Option<Vec<Edit>>,
        #[serde(default)] syntax_errors: Vec<Remark>,
        #[serde(default)] advice: Vec<Remark>,
        tests: Vec<TestResult>,
        spectrum: Option<Spectrum>,
        hint_cap: u8,
        notes: Vec<String>,
        why_output: Option<u64>,
        #[serde(default)] asked: Option<Asked>,
    }
    Suspect for diagnosis::Suspect {
        term: u32, probability: f64, event: Option<u32>, hints: Vec<String>, mistake: Option<String>,
        #[serde(default)] piece: Option<Range<usize>>,
    }
    Verdict for oracle::Verdict {
        level: Level, probability: f64, reasons: Vec<String>, track_record: Option<(f64, u32)>,
        advice: Option<String>,
    }
    Edit for syntax::Edit { file: u32, bytes: Range<usize>, text: String }
    Remark for syntax::Remark { span: Span, text: String }

    TestResult for suite::TestResult {
        name: String, outcome: TestOutcome, given: String, expected: String, actual: String,
        run: Option<Run>, start: Option<u32>,
    }
    Spectrum for spectrum::Spectrum { blocks: Vec<Block>, failed: Vec<bool> }
    Block for spectrum::Block { statements: Vec<u32>, reached: Vec<bool> }

    Run for run::Run {
        program: Program, recording: Recording, ending: Ending, exit_code: Option<i32>,
        exception: Option<Exception>, stdout: Output, stderr: Output, variables: Vec<Variable>, steps: u64,
        python_version: (u8, u8), random_seed: u64, hash_seed: u32;
        // The surroundings can hold secrets.
        unsaved surroundings, untraced, reports
    }
    Output for run::Output { text: String, truncated: bool }
    Variable for run::Variable { name: String, value: Value }
    Exception for run::Exception {
        type_name: String, message: String, span: Option<Span>, term: Option<u32>, traceback: String,
        frames: Vec<TracebackFrame>, in_library: bool, known_names: Vec<String>,
    }
    TracebackFrame for run::TracebackFrame { file: String, line: u32, function: String }
    Value for run::Value {
        kind: ValueKind, type_name: String, text: String, number: Option<f64>, string: Option<String>,
        length: Option<u64>, item_type: Option<String>, object: Option<u32>,
    }

    Recording for run::Recording {
        events: Vec<Event>, calls: Vec<Call>, profiles: Vec<Profile>, printed: Vec<Printed>,
        swallowed: Vec<Swallowed>, failure: Option<u32>, dropped: u64,
        #[serde(default)] sightings: Sightings,
    }
    #[derive(Default)]
    Sightings for run::Sightings { during: Vec<Sighting>, is_whole: bool, at_end: Vec<Sighting> }
    Sighting for run::Sighting { after: u32, object: Option<u32>, outline: String }
    Event for run::Event {
        term: u32, action: Action, value: Option<Value>, call: u32, turn: u32, links: Vec<Link>,
    }
    Link for run::Link { to: u32, reason: Reason }
    Call for run::Call { scope: u32, caller: Option<u32>, site: Option<u32>, depth: u32 }
    Profile for run::Profile { count: u64, taken: u64, events: Vec<u32> }
    Printed for run::Printed { text: String, offset: u64, line: u64, event: u32, call: u32, is_prompt: bool }
    Swallowed for run::Swallowed { type_name: String, message: String, raised: u32, caught: u32 }

    Program for syntax::Program { files: Vec<SourceFile>, terms: Vec<Term> }
    SourceFile for syntax::SourceFile { name: String, text: String, root: u32, is_test: bool }
    Term for syntax::Term {
        kind: Kind, role: Role, position: u32, parent: Option<u32>, children: Vec<u32>, end: u32, span: Span,
        bytes: Range<usize>, name: Option<String>, names: Vec<String>, operators: Vec<Operator>,
        literal: Option<Literal>, context: Context,
    }
    Span for syntax::Span { file: u32, line: u32, column: u32, end_line: u32, end_column: u32 }
}

choices! {
    #[serde(rename_all = "kebab-case")]
    Outcome for diagnosis::Outcome { Finished, Crashed, Stopped, SyntaxError, TestsFailed }
    #[serde(rename_all = "lowercase")]
    Level for oracle::Level { Trust, Unsure, Distrust }
    Asked for diagnosis::Asked { Output, OtherInputs, OtherCalls, WhyNot(line: u32) }
    TestOutcome for suite::TestOutcome { Passed, Wrong, Crashed, Stopped, Skipped }

    Ending for run::Ending { Finished, Crashed, SyntaxError, Stopped, Killed(signal: i32) }
    Action for run::Action {
        Evaluated, Bound, Stored, Mutated, Decided, Turned, Entered, Returned, Jumped, Raised, Stopped, Folded,
    }
    Reason for run::Reason { Copy, Operand, Contents, Element, Control, Skipped, Definition, NearMiss }
    ValueKind for run::ValueKind {
        None, Bool, Int, Float, Str, List, Tuple, Dict, Set, Range, Iterator, File, Function, Class, Module,
        Instance, Other,
    }

    Literal for syntax::Literal {
        None, Bool(value: bool), Int(value: i64), Float(value: Option<f64>), Str(text: String),
        Other(type_name: String),
    }
    Context for syntax::Context { Load, Store, Del }
    Operator for syntax::Operator {
        Add, Sub, Mult, MatMult, Div, Mod, Pow, LShift, RShift, BitOr, BitXor, BitAnd, FloorDiv, And, Or,
        Invert, Not, UAdd, USub, Eq, NotEq, Lt, LtE, Gt, GtE, Is, IsNot, In, NotIn,
    }
    Kind for syntax::Kind {
        FunctionDef, AsyncFunctionDef, ClassDef, Return, Delete, Assign, TypeAlias, AugAssign, AnnAssign, For,
        AsyncFor, While, If, With, AsyncWith, Match, Raise, Try, TryStar, Assert, Import, ImportFrom, Global,
        Nonlocal, Expr, Pass, Break, Continue, BoolOp, NamedExpr, BinOp, UnaryOp, Lambda, IfExp, Dict, Set,
        ListComp, SetComp, DictComp, GeneratorExp, Await, Yield, YieldFrom, Compare, Call, JoinedStr,
        TemplateStr, Constant, Attribute, Subscript, Starred, Name, List, Tuple, Slice, Module, ExceptHandler,
        MatchValue, MatchSingleton, MatchSequence, MatchMapping, MatchClass, MatchStar, MatchAs, MatchOr,
        TypeVar, ParamSpec, TypeVarTuple, Arguments, Arg, Keyword, Comprehension, WithItem, MatchCase, Alias,
    }
    Role for syntax::Role {
        Root, Annotation, Args, Bases, Body, Bound, Cases, Cause, Cls, Comparators, ContextExpr,
        DecoratorList, DefaultValue, Defaults, Elt, Elts, Exc, Finalbody, Func, Generators, Guard, Handlers,
        Ifs, Items, Iter, Key, Keys, Keywords, KwDefaults, Kwarg, KwdPatterns, Kwonlyargs, Left, Lower, Msg,
        Name, Names, Operand, OptionalVars, Orelse, Pattern, Patterns, Posonlyargs, Returns, Right, Slice,
        Step, Subject, Target, Targets, Test, Type, TypeParams, Upper, Value, Values, Vararg,
    }
}
