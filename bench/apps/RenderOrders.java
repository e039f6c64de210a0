import freemarker.template.Configuration;
import freemarker.template.TemplateException;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** RenderOrders TEMPLATES ORDERS OUT: renders each "template, customer, city, date, items..." line as HTML. */
public final class RenderOrders {
    /** A bean, which the templates reach by reflection. */
    public static final class Item {
        private final String[] cells;

        Item(String text) { cells = text.split(","); }

        public String getName() { return cells[0]; }
        public int getQuantity() { return Integer.parseInt(cells[1]); }
        public BigDecimal getPrice() { return new BigDecimal(cells[2]); }
    }

    public static void main(String[] args) throws IOException, TemplateException {
        Configuration templates = new Configuration(Configuration.VERSION_2_3_31);
        templates.setDirectoryForTemplateLoading(new File(args[0]));
        templates.setLocale(Locale.US);
        try (Writer out = Files.newBufferedWriter(Path.of(args[2]))) {
            templates.setAutoFlush(false);
            for (String line : Files.readAllLines(Path.of(args[1]))) {
                String[] cells = line.split("\t");
                List<Item> items = Arrays.stream(cells).skip(4).map(Item::new).toList();
                Map<String, ?> order = Map.of("customer", cells[1], "city", cells[2], "sold", cells[3], "items", items);
                templates.getTemplate(cells[0]).process(order, out);
            }
        }
    }
}
