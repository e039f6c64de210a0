/** Both the host and the plugin have it. */
public class Twin {}
