import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.StringJoiner;

/** SqlScript URL FILE: runs one statement a line and prints the results. "LOAD t" fills the table t from t.csv. */
public final class SqlScript {
    public static void main(String[] args) throws IOException, SQLException {
        try (Connection connection = DriverManager.getConnection(args[0])) {
            connection.setAutoCommit(false);
            for (String line : Files.readAllLines(Path.of(args[1]))) {
                if (line.startsWith("LOAD ")) {
                    load(connection, line.substring("LOAD ".length()));
                } else {
                    execute(connection, line);
                }
                connection.commit();
            }
        }
    }

    private static void load(Connection connection, String table) throws IOException, SQLException {
        List<String> rows = Files.readAllLines(Path.of(table + ".csv"));
        String sql = "INSERT INTO " + table + " VALUES (" + rows.get(0).replaceAll("[^,]+", "?") + ")";
        try (PreparedStatement insert = connection.prepareStatement(sql)) {
            for (String row : rows) {
                int column = 0;
                for (String cell : row.split(",")) {
                    insert.setString(++column, cell);
                }
                insert.executeUpdate();
            }
        }
    }

    private static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            if (!statement.execute(sql)) {
                System.out.println(statement.getUpdateCount() + " rows");
                return;
            }
            ResultSet rows = statement.getResultSet();
            while (rows.next()) {
                StringJoiner line = new StringJoiner(" | ");
                for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                    line.add(rows.getString(column));
                }
                System.out.println(line);
            }
        }
    }
}
