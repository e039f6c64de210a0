/** Drops loaders that define nothing, and so leave only the VM's record of them. Takes a count. */
public class IdleLoaders {
  public static void main(String[] args) throws Exception {
    int count = Integer.parseInt(args[0]);
    Footprint footprint = new Footprint();
    for (int number = 1; number <= count; number++) {
      ClassLoader loader = new ClassLoader() {};
      if (loader.loadClass("IdleLoaders") != IdleLoaders.class) throw new AssertionError("another class");
      if (number % 1000 == 0) footprint.read((double) number / count);
    }
    footprint.requireFlat();
  }
}
