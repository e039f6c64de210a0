import java.util.function.Supplier;

public class Plugin extends PluginBase implements Supplier<String> {
    @Override
    String kind() {
        return "same-package";
    }

    @Override
    public String get() {
        Supplier<String> version = () -> "plugin-1";
        String helper;
        try {
            helper = new PluginHelper().get();
        } catch (NoClassDefFoundError e) {
            helper = "no-helper";
        }
        String loader = Plugin[].class.getClassLoader().getName();
        return version.get() + " " + describe() + " " + helper + " " + loader;
    }
}
