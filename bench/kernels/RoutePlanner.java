import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.TreeMap;

/** Searches a road network with a priority queue, a deque and a sorted map. */
public final class RoutePlanner {
    record Road(int to, int length) {}

    record Visit(int town, long distance) {}

    private final List<List<Road>> roads = new ArrayList<>();

    RoutePlanner(int scale) {
        Random random = new Random(11);
        int towns = 200 * scale;
        for (int town = 0; town < towns; town++) {
            List<Road> out = new ArrayList<>();
            for (int i = 0; i < 5; i++) {
                out.add(new Road(Math.floorMod(town + random.nextInt(400) - 200, towns), 1 + random.nextInt(99)));
            }
            roads.add(out);
        }
    }

    private long[] distancesFrom(int start) {
        long[] best = new long[roads.size()];
        Arrays.fill(best, Integer.MAX_VALUE);
        PriorityQueue<Visit> queue = new PriorityQueue<>(Comparator.comparingLong(Visit::distance).thenComparingInt(Visit::town));
        queue.add(new Visit(start, best[start] = 0));
        while (!queue.isEmpty()) {
            Visit visit = queue.poll();
            if (visit.distance > best[visit.town]) continue;
            for (Road road : roads.get(visit.town)) {
                long distance = visit.distance + road.length;
                if (distance < best[road.to]) queue.add(new Visit(road.to, best[road.to] = distance));
            }
        }
        return best;
    }

    private long breadthFirst(int start) {
        BitSet seen = new BitSet();
        ArrayDeque<Integer> queue = new ArrayDeque<>(List.of(start));
        long order = 0;
        while (!queue.isEmpty()) {
            int town = queue.removeFirst();
            order = order * 3 + town;
            for (Road road : roads.get(town)) {
                if (seen.get(road.to)) continue;
                seen.set(road.to);
                queue.addLast(road.to);
            }
        }
        return order;
    }

    long round() {
        long sum = 0;
        for (int start = 0; start < 3; start++) {
            TreeMap<Long, Integer> rings = new TreeMap<>();
            for (long distance : distancesFrom(start)) rings.merge(distance, 1, Integer::sum);
            for (Map.Entry<Long, Integer> ring : rings.headMap(2000L).entrySet()) {
                sum += ring.getKey() * ring.getValue() + rings.floorKey(ring.getKey() * 2);
            }
            sum = sum * 31 + breadthFirst(start);
        }
        return sum;
    }

    public static void main(String[] args) throws Throwable {
        int rounds = args.length > 0 ? Integer.parseInt(args[0]) : 10;
        RoutePlanner kernel = new RoutePlanner(args.length > 1 ? Integer.parseInt(args[1]) : 100);
        long checksum = 0;
        for (int round = 1; round <= rounds; round++) {
            long start = System.nanoTime();
            long result = kernel.round();
            long micros = (System.nanoTime() - start) / 1000;
            if (round > 1 && result != checksum) throw new IllegalStateException("rounds disagree");
            checksum = result;
            System.err.println("round " + round + ": " + micros + " us");
        }
        System.out.println(Long.toHexString(checksum));
    }
}
