package android.system;

public final class StructTimespec implements Comparable<StructTimespec> {
  public final long tv_sec;
  public final long tv_nsec;

  public StructTimespec(long seconds, long nanoseconds) {
    if (nanoseconds < 0 || nanoseconds > 999_999_999) {
      throw new IllegalArgumentException("tv_nsec value " + nanoseconds + " is not in [0, 999999999]");
    }
    tv_sec = seconds;
    tv_nsec = nanoseconds;
  }

  @Override
  public int compareTo(StructTimespec other) {
    return tv_sec != other.tv_sec ? Long.compare(tv_sec, other.tv_sec) : Long.compare(tv_nsec, other.tv_nsec);
  }

  @Override public boolean equals(Object other) { return other instanceof StructTimespec it && compareTo(it) == 0; }
  @Override public int hashCode() { return 31 * Long.hashCode(tv_sec) + Long.hashCode(tv_nsec); }
  @Override public String toString() { return "StructTimespec[tv_nsec=" + tv_nsec + ",tv_sec=" + tv_sec + "]"; }
}
