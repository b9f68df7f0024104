// Breadth-first search over states. A state is a cell and the set of keys that are held there, a bit for each.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Main {
  static final int WITNESS = 0, ANY_KEY = 0, EVERY_KEY = 0, HAS_END = 1;

  final char[] cells; // the rows, with a wall between them
  final int[] offsets, keyBit, keysOf = new int[5];
  final int start;
  int allKeys;

  Main(String text, int stride) {
    cells = text.toCharArray();
    offsets = new int[] {-stride, stride, -1, 1};
    start = text.indexOf('S');
    keyBit = new int[cells.length];
    for (int cell = 0; cell < cells.length; cell++)
      if (cells[cell] >= 'a') {
        keyBit[cell] = allKeys + 1;
        keysOf[cells[cell] - 'a'] |= keyBit[cell];
        allKeys |= keyBit[cell];
      }
  }

  boolean canEnter(int cell, int held) {
    if (cell < 0 || cell >= cells.length)
      return false;
    if (cells[cell] < 'A' || cells[cell] > 'E')
      return cells[cell] != 'X';
    int keys = keysOf[cells[cell] - 'A'];
    return ANY_KEY == 1 ? (held & keys) != 0 : (held & keys) == keys;
  }

  // The moves, or null.
  String solve() {
    int[] queue = new int[cells.length * (allKeys + 1)], before = new int[queue.length];
    char[] wayIn = new char[queue.length]; // 0 where the search has not been
    int count = 0;
    queue[count++] = start;
    wayIn[start] = 'S';
    for (int i = 0; i < count; i++) {
      int cell = queue[i] % cells.length, held = queue[i] / cells.length;
      if ((HAS_END == 0 || cells[cell] == 'G') && (EVERY_KEY == 0 || held == allKeys)) {
        StringBuilder backwards = new StringBuilder();
        for (int state = queue[i]; state != start; state = before[state])
          backwards.append(wayIn[state]);
        return backwards.reverse().toString();
      }
      for (int way = 0; way < 4; way++) {
        int next = cell + offsets[way];
        if (!canEnter(next, held))
          continue;
        int state = (held | keyBit[next]) * cells.length + next;
        if (wayIn[state] == 0) {
          wayIn[state] = "UDLR".charAt(way);
          before[state] = queue[i];
          queue[count++] = state;
        }
      }
    }
    return null;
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
