public class PluginBase {
    String kind() {
        return "other-package";
    }

    protected String describe() {
        return "pluginbase-1 ".concat(kind());
    }
}
