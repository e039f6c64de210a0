package android.os;

import android.util.AndroidRuntimeException;

public class BadParcelableException extends AndroidRuntimeException {
  public BadParcelableException(String message) { super(message); }
  public BadParcelableException(Exception cause) { super(cause); }
}
