// A long walk, but seldom the longest. A depth-first search that keeps as far from the start as it can finds a
// first walk, backwards from the hatch. Then each step that has two free cells beside it is bent out through them.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayDeque;

public class Main {
  final char[] cells; // the rows, with a shelf between them
  final int[] offsets;
  final int start, hatch;
  final ArrayDeque<Integer> ahead = new ArrayDeque<>(); // the cells that the walk has yet to enter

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

  void findFirstWalk(int[] visits) {
    for (ahead.push(hatch); ahead.peek() != start;) {
      int at = ahead.peek(), farthest = at;
      visits[at] = 0;
      for (int offset : offsets)
        if (isFree(at + offset) && visits[at + offset] > visits[farthest])
          farthest = at + offset;
      if (farthest == at)
        ahead.pop();
      else
        ahead.push(farthest);
    }
  }

  // False if there is no room on either side of the step.
  boolean bend(int from, int to) {
    for (int side : offsets)
      if (isFree(from + side) && isFree(to + side)) {
        cells[from + side] = cells[to + side] = 'X';
        ahead.push(to + side);
        ahead.push(from + side);
        return true;
      }
    return false;
  }

  // The moves, or null.
  String solve() {
    int[] visits = measureFrom(start);
    if (visits[hatch] == 0)
      return null;
    findFirstWalk(visits);
    for (int cell : ahead)
      cells[cell] = 'X';
    StringBuilder moves = new StringBuilder();
    for (int at = ahead.pop(); !ahead.isEmpty();)
      if (!bend(at, ahead.peek())) {
        for (int way = 0; way < 4; way++)
          if (at + offsets[way] == ahead.peek())
            moves.append("UDLR".charAt(way));
        at = ahead.pop();
      }
    return moves.toString();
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
        System.out.println(String.join(" ", "YES", String.valueOf(moves.length()), moves));
    }
  }
}
