import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Scanner;

/**
 * The JVM's own sort under any comparator. Each line of input is a square of answers, row by row,
 * written with "<", "=" and ">". For each, this prints [order or null, comparisons].
 */
public class SortByTable {
    static long calls;

    public static void main(String[] args) {
        for (Scanner input = new Scanner(System.in); input.hasNextLine(); ) {
            String table = input.nextLine();
            int size = (int) Math.round(Math.sqrt(table.length()));
            List<Integer> places = new ArrayList<>();
            for (int place = 0; place < size; place++) places.add(place);
            calls = 0;
            try {
                Collections.sort(places, (a, b) -> {
                    calls++;
                    return table.charAt(size * a + b) - '=';
                });
            } catch (IllegalArgumentException contractViolated) {
                places = null;
            }
            System.out.println("[" + places + ", " + calls + "]");
        }
    }
}
