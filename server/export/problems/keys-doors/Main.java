// Walk to the nearest key or the chest, by breadth-first search, until there is none left to reach. A key can
// only open doors, so picking up every one in reach does no harm.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Main {
  static final int WITNESS = 0, ANY_KEY = 0, EVERY_KEY = 0, HAS_END = 1;

  final char[] cells; // the rows, with a wall between them
  final int[] offsets;
  final int[] missing = new int[5]; // the keys that a door still needs
  final StringBuilder walk = new StringBuilder();
  int at, keysLeft;

  Main(String text, int stride) {
    cells = text.toCharArray();
    offsets = new int[] {-stride, stride, -1, 1};
    at = text.indexOf('S');
    for (char cell : cells)
      if (cell >= 'a') {
        missing[cell - 'a']++;
        keysLeft++;
      }
  }

  boolean canEnter(int cell) {
    if (cell < 0 || cell >= cells.length)
      return false;
    return cells[cell] >= 'A' && cells[cell] <= 'E' ? missing[cells[cell] - 'A'] == 0 : cells[cell] != 'X';
  }

  boolean isComplete() {
    return (HAS_END == 0 || cells[at] == 'G') && (EVERY_KEY == 0 || keysLeft == 0);
  }

  // Walks to the nearest key, or cell where the walk is complete. False if there is none.
  boolean advance() {
    int[] queue = new int[cells.length];
    String[] moves = new String[cells.length];
    int count = 0;
    queue[count++] = at;
    moves[at] = "";
    for (int i = 0; i < count; i++) {
      at = queue[i];
      if (isComplete() || cells[at] >= 'a') {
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
      if (isComplete())
        return walk.toString();
      int letter = cells[at] - 'a';
      missing[letter] = ANY_KEY == 1 ? 0 : missing[letter] - 1;
      keysLeft--;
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
