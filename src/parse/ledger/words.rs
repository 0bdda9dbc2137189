//! The words of bookkeeping that a table is checked for, in lower case unless they are codes.

/// The codes of ISO 4217 for money in use, some that were lately, and a few customary ones.
const CURRENCY_CODES: &str = "AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BIF BMD \
    BND BOB BRL BSD BTN BWP BYN BZD CAD CDF CHF CLP CNY COP CRC CUP CVE CZK DJF DKK DOP DZD EGP ERN \
    ETB EUR FJD FKP GBP GEL GHS GIP GMD GNF GTQ GYD HKD HNL HRK HTG HUF IDR ILS INR IQD IRR ISK JMD \
    JOD JPY KES KGS KHR KMF KPW KRW KWD KYD KZT LAK LBP LKR LRD LSL LYD MAD MDL MGA MKD MMK MNT MOP \
    MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD OMR PAB PEN PGK PHP PKR PLN PYG QAR RON RSD \
    RUB RWF SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SVC SYP SZL THB TJS TMT TND TOP TRY TTD \
    TWD TZS UAH UGX USD UYU UZS VES VND VUV WST XAF XCD XCG XOF XPF YER ZAR ZMW ZWG BTC CNH ETH RMB";
const CURRENCY_WORDS: [&str; 12] =
    ["kr", "kr.", "zł", "Kč", "Ft", "Fr.", "Rs", "Rs.", "R", "lei", "円", "元"];
/// The names of a column of currencies.
const CURRENCY_COLUMNS: &str = "currency|currency code|ccy|curr|währung|waehrung|devise|moneda|moeda|valuta|waluta|валюта|币种|通貨";

/// Words that mark one side of an account, whatever the other rows say.
const PLAIN_MARKS: [&str; 2] = [
    "debit|débit|debet|debito|débito|dbit|soll|lastschrift|дебет|借|借方|支出|出金",
    "credit|crédit|kredit|credito|crédito|crdt|haben|gutschrift|credit note|credit memo|кредит|贷|贷方|貸方|收入|入金",
];
/// Words that are marks only in a column that has no other words.
const SHORT_MARKS: [&str; 2] = [
    "d|dr|db|dbt|s|-|af|out|withdrawal|expense|paid out|money out|outflow|ausgabe|belastung|debe|cargo|dare|refund|支",
    "c|cr|crd|h|k|+|bij|in|deposit|income|paid in|money in|inflow|einnahme|haber|abono|avere|sale|payment|收",
];

const TOTALS: &str = "total totals subtotal sub-total grand sum summe gesamt gesamtsumme \
    zwischensumme totaal subtotaal totale sous-total somme summa suma razem celkem toplam итого всего \
    合计 总计 小计 合計 小計 總計 합계";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Debit,
    Credit,
}

fn side_in(lists: [&str; 2], text: &str) -> Option<Side> {
    let text = text.trim().trim_end_matches('.').to_lowercase();
    let has = |list: &str| list.split('|').any(|word| word == text);
    [Side::Debit, Side::Credit].into_iter().zip(lists).find(|(_, it)| has(it)).map(|(side, _)| side)
}

pub fn is_plain_mark(text: &str) -> bool {
    side_in(PLAIN_MARKS, text).is_some()
}

pub fn side(text: &str) -> Option<Side> {
    side_in(PLAIN_MARKS, text).or_else(|| side_in(SHORT_MARKS, text))
}

/// Whether a heading says that its column has the side of each amount, as `Debit/credit` does.
pub fn names_sides(heading: &str) -> bool {
    let sides = heading.split_once('/').and_then(|(left, right)| side(left).zip(side(right)));
    sides.is_some_and(|(left, right)| left != right)
        || matches!(heading.to_lowercase().as_str(), "sign" | "af bij")
}

pub fn names_currencies(heading: &str) -> bool {
    CURRENCY_COLUMNS.split('|').any(|name| name == heading.to_lowercase())
}

/// Whether a text could be a mark or a sign, if the bytes that were not decoded are its other letters.
pub fn could_be_mark(text: &str) -> bool {
    let ascii = |text: &str| text.trim().to_lowercase().replace(|it: char| !it.is_ascii(), "");
    let own = ascii(text);
    PLAIN_MARKS.iter().flat_map(|list| list.split('|')).any(|word| ascii(word) == own)
}

/// A sign such as `€` or `R$`, a code such as `USD`, or a word such as `kr`.
pub fn is_currency(text: &str) -> bool {
    let is_sign =
        |symbol: char| "$¢£¤¥฿￥".contains(symbol) || ('\u{20a0}'..='\u{20cf}').contains(&symbol);
    match text.strip_suffix(is_sign) {
        Some(letters) => letters.len() < 4 && letters.bytes().all(|it| it.is_ascii_uppercase()),
        None => {
            text.len() == 3 && CURRENCY_CODES.split(' ').any(|code| code == text)
                || CURRENCY_WORDS.contains(&text)
        }
    }
}

pub fn is_total(word: &str) -> bool {
    TOTALS.split(' ').any(|known| known == word)
}
