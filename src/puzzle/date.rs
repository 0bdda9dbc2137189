//! Dates: a puzzle's, where its text leaves no doubt about the day, and those that tables store as numbers.

#[derive(Clone, Copy)]
pub struct Date {
    year: u16,
    month: u16,
    day: u16,
}

impl Date {
    fn new(year: u16, month: u16, day: u16) -> Option<Self> {
        let is_valid =
            (1000..=9999).contains(&year) && (1..=12).contains(&month) && (1..=31).contains(&day);
        is_valid.then_some(Self { year, month, day })
    }

    fn numbers(text: &str) -> Option<[u16; 3]> {
        let numbers = text.trim().splitn(4, ['-', '/', '.']).map(|number| number.parse().ok());
        numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
    }

    /// With the year first, or else last if the day and the month cannot be taken for each other.
    pub fn of(text: &str) -> Option<Self> {
        let [a, b, c] = Self::numbers(text)?;
        let either = Self::new(c, a, b).xor(Self::new(c, b, a).filter(|_| a != b));
        Self::new(a, b, c).or(either)
    }

    pub fn of_month_first(text: &str) -> Option<Self> {
        let [month, day, year] = Self::numbers(text)?;
        Self::new(year, month, day)
    }

    /// The day that is so many seconds after 1970 began, with the time unless that is midnight.
    #[cfg(any(feature = "xlsx", feature = "parquet"))]
    pub fn moment(seconds: i64) -> String {
        // Years are counted from March, so that the leap day comes last, in eras of 400 years.
        let (days, time) = (seconds.div_euclid(86_400) + 719_468, seconds.rem_euclid(86_400));
        let (era, day) = (days.div_euclid(146_097), days.rem_euclid(146_097));
        let year = (day - day / 1460 + day / 36_524 - day / 146_096) / 365;
        let day = day - (365 * year + year / 4 - year / 100);
        let month = (5 * day + 2) / 153;
        let (year, day) = (400 * era + year + month / 10, day - (153 * month + 2) / 5 + 1);
        let date = format!("{year}-{:02}-{day:02}", (month + 2) % 12 + 1);
        match time {
            0 => date,
            _ => format!("{date} {:02}:{:02}:{:02}", time / 3600, time / 60 % 60, time % 60),
        }
    }

    pub fn month_first(self) -> String {
        format!("{:02}/{:02}/{}", self.month, self.day, self.year)
    }

    pub fn year_first(self) -> String {
        format!("{}-{:02}-{:02}", self.year, self.month, self.day)
    }
}
