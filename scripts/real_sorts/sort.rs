// Rust picks its method by the size of an item. These are chars, of four bytes.
fn compare(a: &char, b: &char) -> std::cmp::Ordering {
    let shape = |card| "RPS".find(card).unwrap();
    ((shape(*a) + 4 - shape(*b)) % 3).cmp(&1)
}

fn main() {
    let stable = std::env::args().nth(1).unwrap() == "sort_by";
    std::panic::set_hook(Box::new(|_| {}));
    for hand in std::io::stdin().lines() {
        let mut cards: Vec<char> = hand.unwrap().chars().collect();
        let sorted = std::panic::catch_unwind(move || {
            if stable { cards.sort_by(compare) } else { cards.sort_unstable_by(compare) }
            String::from_iter(cards)
        });
        println!("{}", sorted.unwrap_or("complained".into()));
    }
}
