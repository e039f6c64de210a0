import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.graalvm.visualvm.lib.jfluid.heap.*;

/** Says what VisualVM's library finds in heap dumps of Observed. */
public class ReadHeap {
  static String text(Object string) {
    StringBuilder text = new StringBuilder();
    for (Object it : ((PrimitiveArrayInstance) ((Instance) string).getValueOfField("value")).getValues()) {
      text.append((char) Integer.parseInt((String) it));
    }
    return text.toString();
  }

  static String describeRoot(Heap heap, Instance instance) {
    Instance holder = instance;
    while (!holder.isGCRoot()) holder = holder.getNearestGCRootPointer();
    for (Object root : heap.getGCRoots(holder)) {
      if (root instanceof JavaFrameGCRoot frame) {
        ThreadObjectGCRoot thread = frame.getThreadGCRoot();
        StackTraceElement element = thread.getStackTrace()[frame.getFrameNumber()];
        return element + " of " + text(thread.getInstance().getValueOfField("name"));
      }
    }
    return "class " + heap.getJavaClassByID(holder.getInstanceId()).getName();
  }

  public static void main(String[] files) throws Exception {
    for (String file : files) {
      Heap heap = HeapFactory.createHeap(new File(file));
      Set<String> markers = new TreeSet<>();
      for (Object it : heap.getJavaClassByName("Observed$Marker").getInstances()) {
        Instance marker = (Instance) it;
        markers.add(text(marker.getValueOfField("label")) + " from " + describeRoot(heap, marker));
      }
      Instance kept = (Instance) heap.getJavaClassByName("Observed").getValueOfStaticField("kept");
      List<?> many = ((PrimitiveArrayInstance) kept.getValueOfField("many")).getValues();
      System.out.println(markers.toString().replaceAll(":\\d+", ""));
      System.out.println(Arrays.asList(kept.getValueOfField("wide"), kept.getValueOfField("letter"),
          kept.getValueOfField("half"), many.get(399_999), kept.getRetainedSize() > 1_600_000));
      // It reads a table of the JDK's, which lies in the image if there is one.
      System.out.println(heap.getSystemProperties().getProperty("java.specification.version"));
    }
  }
}
