import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Scanner;

/**
 * The JVM's own sort, for the tests and the benchmark. FILE has a hand of R, P and S on each line.
 *
 * <p>java SortHands.java FILE prints [order or null, comparisons] for each hand.
 *
 * <p>java SortHands.java FILE serve sorts all the hands once for each line of its input, and
 * prints the total number of comparisons.
 */
public class SortHands {
    static final class Card {
        final int place;
        final int shape;

        Card(int place, char letter) {
            this.place = place;
            this.shape = "RPS".indexOf(letter);
        }

        @Override
        public String toString() {
            return String.valueOf(place);
        }
    }

    static final int[] SIGN = {0, -1, 1, 1, 0, -1, -1, 1, 0};
    static long calls;

    static List<Card> sort(List<Card> hand) {
        List<Card> cards = new ArrayList<>(hand);
        try {
            Collections.sort(cards, (a, b) -> {
                calls++;
                return SIGN[3 * a.shape + b.shape];
            });
            return cards;
        } catch (IllegalArgumentException contractViolated) {
            return null;
        }
    }

    public static void main(String[] args) throws Exception {
        List<List<Card>> hands = new ArrayList<>();
        for (String line : Files.readAllLines(Path.of(args[0]))) {
            List<Card> hand = new ArrayList<>();
            for (char letter : line.toCharArray()) hand.add(new Card(hand.size(), letter));
            hands.add(hand);
        }
        if (args.length == 1) {
            for (List<Card> hand : hands) {
                calls = 0;
                System.out.println("[" + sort(hand) + ", " + calls + "]");
            }
            return;
        }
        for (Scanner input = new Scanner(System.in); input.hasNextLine(); input.nextLine()) {
            calls = 0;
            for (List<Card> hand : hands) sort(hand);
            System.out.println(calls);
        }
    }
}
