import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LogDocMergePolicy;
import org.apache.lucene.queryparser.classic.ParseException;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;

/** SearchArticles ARTICLES QUERIES INDEX: indexes "date, title, body" lines, then prints each query's best titles. */
public final class SearchArticles {
    public static void main(String[] args) throws IOException, ParseException {
        try (Analyzer analyzer = new StandardAnalyzer(); Directory directory = FSDirectory.open(Path.of(args[2]))) {
            index(Path.of(args[0]), analyzer, directory);
            search(Path.of(args[1]), analyzer, directory);
        }
    }

    private static void index(Path articles, Analyzer analyzer, Directory directory) throws IOException {
        // This policy keeps the documents in order, which decides between equal scores.
        IndexWriterConfig config = new IndexWriterConfig(analyzer).setMergePolicy(new LogDocMergePolicy());
        try (IndexWriter writer = new IndexWriter(directory, config)) {
            for (String line : Files.readAllLines(articles)) {
                String[] cells = line.split("\t");
                Document article = new Document();
                article.add(new StringField("date", cells[0], Field.Store.NO));
                article.add(new TextField("title", cells[1], Field.Store.YES));
                article.add(new TextField("body", cells[2], Field.Store.NO));
                writer.addDocument(article);
            }
        }
    }

    private static void search(Path queries, Analyzer analyzer, Directory directory)
            throws IOException, ParseException {
        try (DirectoryReader reader = DirectoryReader.open(directory)) {
            IndexSearcher searcher = new IndexSearcher(reader);
            QueryParser parser = new QueryParser("body", analyzer);
            for (String line : Files.readAllLines(queries)) {
                Query query = parser.parse(line);
                StringBuilder answer = new StringBuilder(line).append(": ").append(searcher.count(query));
                for (ScoreDoc hit : searcher.search(query, 3).scoreDocs) {
                    answer.append(", ").append(searcher.doc(hit.doc).get("title"));
                }
                System.out.println(answer);
            }
        }
    }
}
