import java.util.*;

public class Sort {
    public static void main(String[] args) {
        for (Scanner input = new Scanner(System.in); input.hasNextLine(); ) {
            List<String> cards = Arrays.asList(input.nextLine().split(""));
            try {
                Collections.sort(cards, (a, b) -> ("RPS".indexOf(a) - "RPS".indexOf(b) + 4) % 3 - 1);
                System.out.println(String.join("", cards));
            } catch (IllegalArgumentException contractViolated) {
                System.out.println("complained");
            }
        }
    }
}
