/** A class that cannot be launched. */
public class NoMain {}
