// Walk to the nearest key or the chest, by breadth-first search, until there is none left to reach. A key can
// only open doors, so picking up every one in reach does no harm.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Main {
  static final int WITNESS = 0;

  final char[] cells; // the rows, with a wall between them
  final int[] offsets;
  final int[] missing = new int[5]; // the keys that are not yet held
  final StringBuilder walk = new StringBuilder();
  int at;

  Main(String text, int stride) {
    cells = text.toCharArray();
    offsets = new int[] {-stride, stride, -1, 1};
    at = text.indexOf('S');
    for (char cell : cells)
      if (cell >= 'a')
        missing[cell - 'a']++;
  }

  boolean canEnter(int cell) {
    if (cell < 0 || cell >= cells.length)
      return false;
    return cells[cell] >= 'A' && cells[cell] <= 'E' ? missing[cells[cell] - 'A'] == 0 : cells[cell] != 'X';
  }

  // Walks to the nearest key or chest. False if there is none.
  boolean advance() {
    int[] queue = new int[cells.length];
    String[] moves = new String[cells.length];
    int count = 0;
    queue[count++] = at;
    moves[at] = "";
    for (int i = 0; i < count; i++) {
      at = queue[i];
      if (cells[at] == 'G' || cells[at] >= 'a') {
        walk.append(moves[at]);
        return true;
      }
      for (int way = 0; way < 4; way++) {
        int next = at + offsets[way];
        if (canEnter(next) && moves[next] == null) {
          moves[next] = moves[at].concat("UDLR".substring(way, way + 1));
          queue[count++] = next;
        }
      }
    }
    return false;
  }

  // The moves, or null.
  String solve() {
    while (advance()) {
      if (cells[at] == 'G')
        return walk.toString();
      missing[cells[at] - 'a']--;
      cells[at] = '.';
    }
    return null;
  }

  public static void main(String[] arguments) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    for (String[] header; !(header = in.readLine().split(" "))[0].equals("0");) {
      int rows = Integer.parseInt(header[0]), columns = Integer.parseInt(header[1]);
      String[] grid = new String[rows];
      for (int row = 0; row < rows; row++)
        grid[row] = in.readLine();
      String moves = new Main(String.join("X", grid), columns + 1).solve();
      System.out.println(moves == null ? "NO" : WITNESS == 1 ? "YES ".concat(moves) : "YES");
    }
  }
}
