import java.util.function.Supplier;

public class PluginHelper implements Supplier<String> {
    @Override
    public String get() {
        return "pluginhelper-1";
    }
}
