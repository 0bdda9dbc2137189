//! The options of tables, and of the subset sums that are read from them.

use clap::error::ErrorKind;
use clap::{ArgMatches, Args, Command, FromArgMatches, value_parser};

use super::values::hinted;
use puzzlekit::{Condition, Decimal, Encoding, ReadOptions, Separator, Terms};

#[derive(Args)]
#[command(next_help_heading = "Sums")]
struct Flags {
    /// The sheet of a workbook, by name or number
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    sheet: Option<String>,
    /// The encoding of text that is not UTF-8, such as windows-1252, gbk or shift_jis
    #[arg(long, value_name = "LABEL", value_parser = hinted::<Encoding>, help_heading = "Reading")]
    encoding: Option<Encoding>,
    /// The total to reach; with it, a table is read as amounts
    #[arg(long, value_name = "AMOUNT", allow_hyphen_values = true)]
    target: Option<String>,
    /// The column that names each row [default: the first]
    #[arg(long, value_name = "NAME")]
    label: Option<String>,
    /// Use only the rows that have this value; repeat it for more values or columns
    #[arg(long = "where", value_name = "COLUMN=VALUE", value_parser = hinted::<Condition>)]
    only: Vec<Condition>,
    /// Subtract the amounts of the rows that have this value
    #[arg(long, value_name = "COLUMN=VALUE", value_parser = hinted::<Condition>)]
    negative: Vec<Condition>,
    /// The decimal separator of the amounts, in the table and in the target
    #[arg(long, value_name = ".|,", value_parser = hinted::<Separator>)]
    decimal: Option<Separator>,
    /// Use no more than N amounts
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    max_items: Option<u64>,
    /// Accept totals that are this near to the target
    #[arg(long, value_name = "AMOUNT")]
    tolerance: Option<String>,
    /// If no total is near enough, give the nearest
    #[arg(long)]
    closest: bool,
    /// Give the solutions with the fewest amounts first
    #[arg(long)]
    fewest: bool,
}

/// The flags, with their amounts read. Reading those needs `--decimal`, which the parser of a single
/// value cannot see.
pub struct Summing {
    flags: Flags,
    terms: Terms,
}

impl Flags {
    fn amount(&self, flag: &str, text: Option<&str>) -> Result<Option<Decimal>, clap::Error> {
        let amount = text.map(|text| Decimal::from_amount(text, self.decimal)).transpose();
        amount.map_err(|error| {
            let cause = error.message();
            let message = format!("--{flag}: {cause}; write it as in 1234.56, or give --decimal\n");
            clap::Error::raw(ErrorKind::ValueValidation, message)
        })
    }
}

impl FromArgMatches for Summing {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let (flags, mut terms) = (Flags::from_arg_matches(matches)?, Terms::default());
        terms.target = flags.amount("target", flags.target.as_deref())?;
        terms.tolerance = flags.amount("tolerance", flags.tolerance.as_deref())?;
        terms.max_items = flags.max_items;
        terms.closest = flags.closest;
        terms.fewest = flags.fewest;
        Ok(Self { flags, terms })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}

impl Args for Summing {
    fn augment_args(command: Command) -> Command {
        Flags::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Flags::augment_args_for_update(command)
    }
}

impl Summing {
    pub fn apply(self, reading: &mut ReadOptions) {
        reading.sheet = self.flags.sheet;
        reading.encoding = self.flags.encoding;
        reading.label = self.flags.label;
        reading.only = self.flags.only;
        reading.negative = self.flags.negative;
        reading.decimal = self.flags.decimal;
        reading.terms = self.terms;
    }
}
