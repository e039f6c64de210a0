import java.util.ArrayList;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/** Walks a document of six kinds of node with three visitors, over several kinds of collection. */
public final class DocumentVisitors {
    enum Style { PLAIN, BOLD, ITALIC, CODE }

    interface Visitor<R> {
        R text(Text node);
        R number(Figure node);
        R styled(Styled node);
        R link(Link node);
        R section(Section node);
        R table(Table node);
    }

    interface Node {
        <R> R accept(Visitor<R> visitor);
    }

    record Text(String value) implements Node {
        @Override public <R> R accept(Visitor<R> visitor) { return visitor.text(this); }
    }

    record Figure(int value) implements Node {
        @Override public <R> R accept(Visitor<R> visitor) { return visitor.number(this); }
    }

    record Styled(Style style, Node body) implements Node {
        @Override public <R> R accept(Visitor<R> visitor) { return visitor.styled(this); }
    }

    record Link(String target, Optional<Node> label) implements Node {
        @Override public <R> R accept(Visitor<R> visitor) { return visitor.link(this); }
    }

    record Section(List<Node> parts) implements Node {
        @Override public <R> R accept(Visitor<R> visitor) { return visitor.section(this); }
    }

    record Table(Node[] cells) implements Node {
        @Override public <R> R accept(Visitor<R> visitor) { return visitor.table(this); }
    }

    static final class Width implements Visitor<Integer> {
        final Map<Style, Integer> uses = new EnumMap<>(Style.class);

        @Override public Integer text(Text node) { return node.value.length(); }
        @Override public Integer number(Figure node) { return node.value < 100 ? 2 : 5; }
        @Override public Integer link(Link node) { return node.label.map(label -> label.accept(this)).orElse(1); }

        @Override public Integer styled(Styled node) {
            uses.merge(node.style, 1, Integer::sum);
            return node.body.accept(this) + switch (node.style) { case PLAIN -> 0; case CODE -> 2; default -> 1; };
        }

        @Override public Integer section(Section node) {
            int width = 0;
            for (Node part : node.parts) width += part.accept(this);
            return width;
        }

        @Override public Integer table(Table node) {
            int width = 0;
            for (Node cell : node.cells) width = Math.max(width, cell.accept(this));
            return width * node.cells.length;
        }
    }

    static final class Printer implements Visitor<StringBuilder> {
        final StringBuilder out = new StringBuilder();

        @Override public StringBuilder text(Text node) { return out.append(node.value); }
        @Override public StringBuilder number(Figure node) { return out.append(node.value); }
        @Override public StringBuilder styled(Styled node) { return node.body.accept(this).append(node.style.name()); }
        @Override public StringBuilder link(Link node) { return out.append('<').append(node.target).append('>'); }

        @Override public StringBuilder section(Section node) {
            for (Iterator<Node> parts = node.parts.iterator(); parts.hasNext(); ) {
                parts.next().accept(this).append(parts.hasNext() ? ' ' : '\n');
            }
            return out;
        }

        @Override public StringBuilder table(Table node) {
            for (Node cell : node.cells) cell.accept(this).append('|');
            return out;
        }
    }

    static final class Simplifier implements Visitor<Node> {
        @Override public Node text(Text node) { return node; }
        @Override public Node number(Figure node) { return new Figure(node.value / 2); }
        @Override public Node link(Link node) { return node.label.orElseGet(() -> new Text(node.target)); }
        @Override public Node table(Table node) { return section(new Section(List.of(node.cells))); }

        @Override public Node styled(Styled node) {
            Node body = node.body.accept(this);
            return body instanceof Styled || node.style == Style.PLAIN ? body : new Styled(node.style, body);
        }

        @Override public Node section(Section node) {
            List<Node> parts = new ArrayList<>();
            node.parts.forEach(part -> parts.add(part.accept(this)));
            return parts.size() == 1 ? parts.get(0) : new Section(parts);
        }
    }

    private final List<Node> documents = new ArrayList<>();

    DocumentVisitors(int scale) {
        Random random = new Random(19);
        for (int i = 0; i < 4 * scale; i++) documents.add(make(random, 6));
    }

    private static Node make(Random random, int depth) {
        int kind = depth == 0 ? random.nextInt(2) : random.nextInt(8);
        if (kind < 2) return kind == 0 ? new Text("word" + random.nextInt(500)) : new Figure(random.nextInt(400));
        if (kind == 2) return new Styled(Style.values()[random.nextInt(4)], make(random, depth - 1));
        if (kind == 3) return new Link("page", random.nextBoolean() ? Optional.of(make(random, depth - 1)) : Optional.empty());
        List<Node> parts = kind == 4 ? new LinkedList<>() : new ArrayList<>();
        for (int n = 1 + random.nextInt(5); n > 0; n--) parts.add(make(random, depth - 1));
        return kind == 5 ? new Table(parts.toArray(new Node[0])) : new Section(kind == 6 ? List.copyOf(parts) : parts);
    }

    long round() {
        long sum = 0;
        for (int pass = 0; pass < 10; pass++) {
            for (Node document : documents) {
                Width width = new Width();
                sum = sum * 31 + document.accept(width) + width.uses.size();
                sum += document.accept(new Simplifier()).accept(new Printer()).length();
            }
        }
        return sum;
    }

    public static void main(String[] args) throws Throwable {
        int rounds = args.length > 0 ? Integer.parseInt(args[0]) : 10;
        DocumentVisitors kernel = new DocumentVisitors(args.length > 1 ? Integer.parseInt(args[1]) : 100);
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
