package dalvik.system;

public class AnnotatedStackTraceElement {
  private final StackTraceElement element;
  private final Object[] heldLocks;
  private final Object blockedOn;

  AnnotatedStackTraceElement(StackTraceElement element, Object[] heldLocks, Object blockedOn) {
    this.element = element;
    this.heldLocks = heldLocks;
    this.blockedOn = blockedOn;
  }

  public StackTraceElement getStackTraceElement() { return element; }

  /** In the order in which the frame took them; null if there is none. */
  public Object[] getHeldLocks() { return heldLocks; }
  public Object getBlockedOn() { return blockedOn; }
}
