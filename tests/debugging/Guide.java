import com.sun.jdi.*;
import com.sun.jdi.connect.AttachingConnector;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.event.*;
import com.sun.jdi.request.*;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Debugs Tour through JDI, as an IDE would. The arguments are the port and Tour's source. */
public class Guide {
  static final long PATIENCE_MILLIS = 100_000;

  static List<String> source;
  static VirtualMachine vm;
  static EventRequestManager requests;
  static ThreadReference main;
  static ClassType tour;

  public static void main(String[] arguments) throws Exception {
    source = Files.readAllLines(Path.of(arguments[1]));
    attach(arguments[0]);
    main = ((VMStartEvent) vm.eventQueue().remove().eventIterator().next()).thread();
    classes();
    variables();
    steps();
    exceptions();
    compiledFrame();
    locks();
    signals();
    endingFrames();
    vm.dispose();
    attach(arguments[0]);
    death();
    System.out.println("done");
  }

  static void classes() throws Exception {
    expect(true, vm.allClasses().size() > 300);
    for (ReferenceType type : vm.allClasses()) {
      if (!(type instanceof ArrayType)) {
        type.allFields();
        type.methods();
      }
    }
    expect(true, vm.allModules().stream().anyMatch(module -> "java.base".equals(module.name())));
    expect(List.of(), vm.classesByName("Tour"));
    ClassPrepareRequest request = requests.createClassPrepareRequest();
    request.addClassFilter("Tour*");
    request.enable();
    tour = (ClassType) next(ClassPrepareEvent.class).referenceType();
    expect("Tour.java", tour.sourceName());
    expect(true, tour.classLoader().visibleClasses().contains(tour));
  }

  static void variables() throws Exception {
    ReferenceType type = next(ClassPrepareEvent.class).referenceType();
    requests.deleteEventRequests(requests.classPrepareRequests());
    runTo(type, "deposit");
    expect(List.of("deposit", "main"), main.frames().stream().map(f -> f.location().method().name()).toList());
    expect("amount=100 rate=0.5 notes nothing=null total=150", describe(main.frame(0)));
    expect("Ljava/util/List<Ljava/lang/String;>;", variable(0, "notes").genericSignature());
    expect(List.of(vm.mirrorOf(100L), vm.mirrorOf(0.5)), main.frame(0).getArgumentValues());

    ObjectReference account = main.frame(0).thisObject();
    expect(account, local(1, "account"));
    account.setValue(type.fieldByName("balance"), vm.mirrorOf(1000L));
    ((ArrayReference) account.getValue(type.fieldByName("history"))).setValue(1, vm.mirrorOf(22));
    expect("\"Ada has 1000\"", text(account));
    main.frame(0).setValue(variable(0, "total"), vm.mirrorOf(1L << 40));
    main.frame(0).setValue(variable(0, "nothing"), vm.mirrorOf("something"));

    requests.createAccessWatchpointRequest(type.fieldByName("balance")).enable();
    expect(vm.mirrorOf(1000L), next(AccessWatchpointEvent.class).valueCurrent());
    requests.deleteEventRequests(requests.accessWatchpointRequests());
    requests.createModificationWatchpointRequest(type.fieldByName("balance")).enable();
    expect(vm.mirrorOf((1L << 40) + 1000), next(ModificationWatchpointEvent.class).valueToBe());
    requests.deleteEventRequests(requests.modificationWatchpointRequests());

    // The program never reads `notes` again, and the collector has moved it meanwhile.
    runTo(type, "collected");
    expect("\"[dead]\"", text((ObjectReference) local(0, "notes")));
    expect("\"something\"", local(0, "nothing").toString());
  }

  static void steps() throws Exception {
    runTo(tour, "steps");
    step(StepRequest.STEP_INTO, "square");
    expect("x=3", describe(main.frame(0)));
    step(StepRequest.STEP_OUT, null);
    expect("steps", main.frame(0).location().method().name());
    if (main.frame(0).location().lineNumber() != line("second")) {
      step(StepRequest.STEP_OVER, "second");
    }

    MethodEntryRequest entry = requests.createMethodEntryRequest();
    MethodExitRequest exit = requests.createMethodExitRequest();
    entry.addClassFilter(tour);
    exit.addClassFilter(tour);
    entry.enable();
    exit.enable();
    expect("square", next(MethodEntryEvent.class).method().name());
    expect(vm.mirrorOf(81), next(MethodExitEvent.class).returnValue());
    requests.deleteEventRequests(List.of(entry, exit));

    runTo(tour, "test");
    step(StepRequest.STEP_OVER, "break");
    step(StepRequest.STEP_OVER, "print");
    step(StepRequest.STEP_INTO, "lambda");
    expect("x=81", describe(main.frame(0)));
  }

  // By now both exceptions are thrown and caught within compiled code.
  static void exceptions() throws Exception {
    runTo(tour, "pause");
    ExceptionRequest request = requests.createExceptionRequest(null, true, true);
    request.addClassFilter(tour);
    request.enable();
    for (String[] expected : new String[][] {{"Arithmetic", "divide"}, {"IllegalState", "throw"}}) {
      ExceptionEvent event = next(ExceptionEvent.class);
      expect("java.lang." + expected[0] + "Exception", event.exception().referenceType().name());
      expect(line(expected[1]), event.location().lineNumber());
      expect("attempt", event.catchLocation().method().name());
    }
    requests.deleteEventRequest(request);
    step(StepRequest.STEP_OVER, null);
    expect("attempt", main.frame(0).location().method().name());
  }

  static void compiledFrame() throws Exception {
    vm.resume();
    awaitRounds();
    int depth = main.frameCount() - 2;
    expect("spin", main.frame(depth).location().method().name());
    expect("\"running\"", local(depth, "state").toString());
    expect(vm.mirrorOf(7), ((ArrayReference) local(depth, "scratch")).getValue(0));
    main.frame(depth).setValue(variable(depth, "state"), vm.mirrorOf("stopped"));
    main.frame(depth).setValue(variable(depth, "limit"), vm.mirrorOf(0L));
    expect(vm.mirrorOf(0L), local(depth, "limit"));
  }

  static void locks() throws Exception {
    ObjectReference lock = (ObjectReference) tour.getValue(tour.fieldByName("LOCK"));
    requests.createThreadStartRequest().enable();
    ThreadReference rival = next(ThreadStartEvent.class).thread();
    requests.deleteEventRequests(requests.threadStartRequests());
    expect("rival", rival.name());
    expect(List.of(rival), rival.threadGroup().threads());
    expect(true, main.threadGroup().threadGroups().contains(rival.threadGroup()));
    expect(vm.topLevelThreadGroups(), List.of(main.threadGroup().parent()));

    MonitorContendedEnterRequest contention = requests.createMonitorContendedEnterRequest();
    contention.addThreadFilter(rival);
    contention.enable();
    BreakpointRequest held = breakAt(tour, "held");
    // Which thread gets there first is open.
    for (int i = 0; i < 2; i++) {
      if (next(LocatableEvent.class) instanceof MonitorContendedEnterEvent event) {
        expect(lock, event.monitor());
      } else {
        expect(List.of(lock), main.ownedMonitors());
        expect(0, main.ownedMonitorsAndFrames().get(0).stackDepth());
        expect(lock, rival.currentContendedMonitor());
        expect(main, lock.owningThread());
        expect(List.of(rival), lock.waitingThreads());
      }
    }
    requests.deleteEventRequests(List.of(contention, held));

    // While it is suspended, the rival does not take the monitor that it waits for.
    rival.suspend();
    requests.createMonitorWaitRequest().enable();
    expect(lock, next(MonitorWaitEvent.class).monitor());
    requests.deleteEventRequests(requests.monitorWaitRequests());
    rival.resume();
    requests.createThreadDeathRequest().enable();
    expect(rival, next(ThreadDeathEvent.class).thread());
    requests.deleteEventRequests(requests.threadDeathRequests());
  }

  static void signals() throws Exception {
    tour.setValue(tour.fieldByName("rounds"), vm.mirrorOf(0L));
    vm.resume();
    while (main.status() != ThreadReference.THREAD_STATUS_SLEEPING) {
      Thread.sleep(5);
    }
    main.interrupt();
    awaitRounds();
    main.stop((ObjectReference) tour.getValue(tour.fieldByName("STOP")));
  }

  // By then the loop that counts them is compiled.
  static void awaitRounds() throws InterruptedException {
    while (((LongValue) tour.getValue(tour.fieldByName("rounds"))).value() < 3_000_000) {
      Thread.sleep(5);
    }
    vm.suspend();
  }

  static void endingFrames() throws Exception {
    breakAt(tour, "twice");
    next(BreakpointEvent.class);
    main.popFrames(main.frame(0));
    expect(line("again"), main.frame(0).location().lineNumber());
    expect("value=4", describe(main.frame(0)));
    expect(List.of(), main.ownedMonitors());
    next(BreakpointEvent.class);
    next(BreakpointEvent.class);
    expect("x=8", describe(main.frame(0)));
    main.forceEarlyReturn(vm.mirrorOf(-5));
    requests.deleteAllBreakpoints();
    step(StepRequest.STEP_OVER, null);
    expect("ends", main.frame(0).location().method().name());
  }

  static void death() throws Exception {
    vm.suspend();
    tour = (ClassType) vm.classesByName("Tour").get(0);
    requests.createExceptionRequest(null, false, true).enable();
    tour.setValue(tour.fieldByName("reattached"), vm.mirrorOf(true));
    ExceptionEvent event = next(ExceptionEvent.class);
    expect(line("uncaught"), event.location().lineNumber());
    expect(null, event.catchLocation());
    next(VMDeathEvent.class);
  }

  // The agent takes a moment to listen again after a debugger has left.
  static void attach(String port) throws Exception {
    AttachingConnector connector = Bootstrap.virtualMachineManager().attachingConnectors().stream()
        .filter(candidate -> candidate.transport().name().equals("dt_socket")).findFirst().orElseThrow();
    Map<String, Connector.Argument> arguments = connector.defaultArguments();
    arguments.get("hostname").setValue("127.0.0.1");
    arguments.get("port").setValue(port);
    for (long start = System.currentTimeMillis(); ; Thread.sleep(20)) {
      try {
        vm = connector.attach(arguments);
        requests = vm.eventRequestManager();
        return;
      } catch (java.io.IOException e) {
        if (System.currentTimeMillis() - start > PATIENCE_MILLIS) {
          throw e;
        }
      }
    }
  }

  static <T extends Event> T next(Class<T> type) throws InterruptedException {
    vm.resume();
    EventSet events = Objects.requireNonNull(vm.eventQueue().remove(PATIENCE_MILLIS), "no " + type);
    return type.cast(events.eventIterator().next());
  }

  static int line(String comment) {
    for (int i = 0; ; i++) {
      if (source.get(i).endsWith("// " + comment)) {
        return i + 1;
      }
    }
  }

  static BreakpointRequest breakAt(ReferenceType type, String comment) throws AbsentInformationException {
    BreakpointRequest request = requests.createBreakpointRequest(type.locationsOfLine(line(comment)).get(0));
    request.enable();
    return request;
  }

  static void runTo(ReferenceType type, String comment) throws Exception {
    BreakpointRequest request = breakAt(type, comment);
    expect(line(comment), next(BreakpointEvent.class).location().lineNumber());
    requests.deleteEventRequest(request);
  }

  static void step(int depth, String comment) throws InterruptedException {
    StepRequest request = requests.createStepRequest(main, StepRequest.STEP_LINE, depth);
    for (String library : List.of("java.*", "jdk.*", "sun.*")) {
      request.addClassExclusionFilter(library);
    }
    request.enable();
    int reached = next(StepEvent.class).location().lineNumber();
    requests.deleteEventRequest(request);
    if (comment != null) {
      expect(line(comment), reached);
    }
  }

  static LocalVariable variable(int depth, String name) throws Exception {
    return main.frame(depth).visibleVariableByName(name);
  }

  static Value local(int depth, String name) throws Exception {
    return main.frame(depth).getValue(variable(depth, name));
  }

  // In the order of their declarations, and objects without their values.
  static String describe(StackFrame frame) throws AbsentInformationException {
    return frame.visibleVariables().stream()
        .map(v -> frame.getValue(v) instanceof ObjectReference ? v.name() : v.name() + "=" + frame.getValue(v))
        .collect(Collectors.joining(" "));
  }

  static String text(ObjectReference object) throws Exception {
    Method method = ((ClassType) object.referenceType()).concreteMethodByName("toString", "()Ljava/lang/String;");
    return object.invokeMethod(main, method, List.of(), 0).toString();
  }

  static void expect(Object expected, Object actual) {
    if (!Objects.equals(expected, actual)) {
      throw new AssertionError("expected " + expected + ", not " + actual);
    }
  }
}
