//! Personal numbers are masked, and the ids that a reader needs are not.

use super::holders;
use crate::dice::Dice;
use crate::fixture::Site;

const MASK: &str = "████████";

#[test]
fn a_number_with_a_wrong_check_digit_is_left() {
    let text = "身份证号 110105194912310021\n\nカード番号：5425233430109904\n\nマイナンバー：123456789019\n";
    Site::with(&[("content/a.md", text)])
        .run(&["check"])
        .exits(0);
}

#[test]
fn order_numbers_timestamps_and_trace_ids_stay() {
    let mut dice = Dice(7);
    let mut digits =
        |count: usize| -> String { (0..count).map(|_| dice.roll(10).to_string()).collect() };
    let mut log = String::new();
    for _ in 0..500 {
        let fields = [
            format!("orderId={}", digits(16)),
            format!("订单号：{}", digits(16)),
            format!("\"trace_id\": \"{}\"", digits(16)),
            format!("17{}", digits(14)),
            format!("17{}", digits(17)),
            format!("20250304{}", digits(10)),
            format!("0.{}", digits(16)),
            format!("account {}", digits(12)),
            format!("139{}", digits(8)),
        ];
        log += &format!("{}\n", fields.join(", "));
    }

    let site = Site::with(&[("content/a.md", "[log](a.log)\n"), ("content/a.log", &log)]);
    assert_eq!(site.run(&["check"]).exits(0).stdout, "");
}

#[test]
fn a_column_of_phone_numbers_is_masked_in_an_attached_table() {
    let table =
        "订单,手机号,金额\r\n13900000001,13912340001,20\r\n13900000002,\"139-1234-0002\",30\r\n";
    let site = Site::built(&[
        ("content/a.md", "[名单](a.csv)\n"),
        ("content/a.csv", table),
    ]);

    let expected =
        format!("订单,手机号,金额\r\n13900000001,{MASK},20\r\n13900000002,\"{MASK}\",30\r\n");
    let published = site.read("public/incidents/a.csv");
    assert_eq!(published, format!("\u{feff}{expected}"));
}

#[test]
fn full_width_digits_are_read() {
    let site = Site::built(&[("content/a.md", "電話番号：０９０－８７６５－４３２１\n")]);
    assert_eq!(holders(&site, "８７６５"), [""; 0]);
}
