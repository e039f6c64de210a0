package hexart.android;

import java.security.Security;

final class SecuritySetup {
  private SecuritySetup() {}

  /**
   * The VM calls this once java.security.Security has read its file. As the last in the list, the provider is loaded
   * only for what the JDK's own refuse.
   */
  private static void listProvider() {
    int position = 1;
    while (Security.getProperty("security.provider." + position) != null) position++;
    Security.setProperty("security.provider." + position, "hexart.android.AndroidProvider");
  }
}
