// Depth-first search over all walks. Before each step it floods the free cells from the hatch, and turns back
// if they are out of reach, or too few to beat the best walk so far. All walks have one parity, so a better
// one is two steps longer.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Main {
  static final int WITNESS = 0;

  final char[] cells; // the rows, with a shelf between them
  final int[] offsets;
  final int start, hatch;
  final StringBuilder moves = new StringBuilder();
  String best = "";

  Main(String text, int stride) {
    cells = text.toCharArray();
    offsets = new int[] {-stride, stride, -1, 1};
    start = text.indexOf('S');
    hatch = text.indexOf('D');
  }

  boolean isFree(int cell) {
    return cell >= 0 && cell < cells.length && cells[cell] != 'X';
  }

  // For each cell, 1 + its distance from this one; 0 if it is out of reach.
  int[] measureFrom(int from) {
    int[] queue = new int[cells.length], visits = new int[cells.length];
    int count = 0;
    queue[count++] = from;
    visits[from] = 1;
    for (int i = 0; i < count; i++)
      for (int offset : offsets) {
        int next = queue[i] + offset;
        if (isFree(next) && visits[next] == 0) {
          visits[next] = visits[queue[i]] + 1;
          queue[count++] = next;
        }
      }
    return visits;
  }

  void walk(int from) {
    int steps = moves.length(), room = 0;
    if (from == hatch) {
      if (steps > best.length())
        best = moves.toString();
      return;
    }
    cells[from] = 'X';
    int[] visits = measureFrom(hatch);
    for (int visit : visits)
      room += Math.min(visit, 1);
    for (int way = 0; way < 4 && (best.isEmpty() || steps + room >= best.length() + 2); way++)
      if (isFree(from + offsets[way]) && visits[from + offsets[way]] > 0) {
        moves.append("UDLR".charAt(way));
        walk(from + offsets[way]);
        moves.setLength(steps);
      }
    cells[from] = '.';
  }

  // The moves, or null.
  String solve() {
    walk(start);
    return best.isEmpty() ? null : best;
  }

  public static void main(String[] arguments) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    for (String[] header; !(header = in.readLine().split(" "))[0].equals("0");) {
      String[] grid = new String[Integer.parseInt(header[0])];
      for (int row = 0; row < grid.length; row++)
        grid[row] = in.readLine();
      String moves = new Main(String.join("X", grid), grid[0].length() + 1).solve();
      if (moves == null)
        System.out.println("NO");
      else
        System.out.println(String.join(" ", "YES", String.valueOf(moves.length()), WITNESS == 1 ? moves : "").trim());
    }
  }
}
