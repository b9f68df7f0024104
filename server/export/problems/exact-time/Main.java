// Depth-first search. Before each step it floods the free cells from the hatch, and turns back if the hatch
// is too far, or if too few cells of either chessboard colour are left to fill the time.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Main {
  static final int WITNESS = 0;

  final char[] cells; // the rows, with a wall between them
  final int[] offsets;
  final int start, hatch;

  Main(String text, int stride) {
    cells = text.toCharArray();
    offsets = new int[] {-stride, stride, -1, 1};
    start = text.indexOf('S');
    hatch = text.indexOf('D');
  }

  boolean isFree(int cell) {
    return cell >= 0 && cell < cells.length && cells[cell] != 'X';
  }

  boolean mayArrive(int from, int left) {
    int[] queue = new int[cells.length], byColour = new int[2];
    int[] visits = new int[cells.length]; // 1 + the distance from the hatch; 0 if unknown
    int count = 0, nearest = cells.length;
    queue[count++] = hatch;
    visits[hatch] = 1;
    for (int i = 0; i < count; i++) {
      int cell = queue[i];
      byColour[visits[cell] % 2]++;
      for (int offset : offsets) {
        int next = cell + offset;
        if (next == from)
          nearest = Math.min(nearest, visits[cell]);
        if (isFree(next) && visits[next] == 0) {
          visits[next] = visits[cell] + 1;
          queue[count++] = next;
        }
      }
    }
    return nearest <= left && (left - nearest) % 2 == 0 && byColour[1] >= (left + 1) / 2
        && byColour[0] >= left / 2;
  }

  // The moves, or null.
  String walk(int from, int left) {
    if (from == hatch)
      return left == 0 ? "" : null;
    cells[from] = 'X';
    if (mayArrive(from, left))
      for (int way = 0; way < 4; way++) {
        String rest = isFree(from + offsets[way]) ? walk(from + offsets[way], left - 1) : null;
        if (rest != null)
          return "UDLR".substring(way, way + 1).concat(rest);
      }
    cells[from] = '.';
    return null;
  }

  String solve(int time) {
    return walk(start, time);
  }

  public static void main(String[] arguments) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    for (String[] header; !(header = in.readLine().split(" "))[0].equals("0");) {
      int rows = Integer.parseInt(header[0]), columns = Integer.parseInt(header[1]);
      String[] grid = new String[rows];
      for (int row = 0; row < rows; row++)
        grid[row] = in.readLine();
      String moves = new Main(String.join("X", grid), columns + 1).solve(Integer.parseInt(header[2]));
      System.out.println(moves == null ? "NO" : WITNESS == 1 ? "YES ".concat(moves) : "YES");
    }
  }
}
