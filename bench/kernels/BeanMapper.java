import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;

/** Copies beans as a framework would: by reflection, by method handles and through a proxy. */
public final class BeanMapper {
    public static final class Order {
        public int quantity;
        public long price;
        public String customer = "";

        public int getQuantity() { return quantity; }
        public void setQuantity(int value) { quantity = value; }
        public long getPrice() { return price; }
        public void setPrice(long value) { price = value; }
        public String getCustomer() { return customer; }
        public void setCustomer(String value) { customer = value; }
    }

    record Property(Field field, Method getter, Method setter, MethodHandle copier) {}

    private static final MethodHandle TOTAL = total();

    private final List<Property> properties = new ArrayList<>();
    private final Constructor<Order> constructor = Order.class.getConstructor();
    private final LongUnaryOperator discount = (LongUnaryOperator) Proxy.newProxyInstance(
            BeanMapper.class.getClassLoader(), new Class<?>[] {LongUnaryOperator.class},
            (proxy, method, arguments) -> (Long) arguments[0] * 9 / 10);
    private final int orders;

    BeanMapper(int scale) throws ReflectiveOperationException {
        orders = 1500 * scale;
        for (String name : List.of("Quantity", "Price", "Customer")) {
            Method getter = Order.class.getMethod("get" + name);
            Method setter = Order.class.getMethod("set" + name, getter.getReturnType());
            MethodHandle copier = MethodHandles.filterArguments(MethodHandles.lookup().unreflect(setter), 1,
                                                                MethodHandles.lookup().unreflect(getter));
            properties.add(new Property(Order.class.getField(name.toLowerCase()), getter, setter,
                                        copier.asType(MethodType.methodType(void.class, Object.class, Object.class))));
        }
    }

    private static MethodHandle total() {
        try {
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            MethodHandle multiply = lookup.findStatic(Math.class, "multiplyExact",
                                                      MethodType.methodType(long.class, long.class, int.class));
            MethodHandle ofTwo = MethodHandles.filterArguments(multiply, 0, lookup.findGetter(Order.class, "price", long.class),
                                                               lookup.findGetter(Order.class, "quantity", int.class));
            return MethodHandles.permuteArguments(ofTwo, MethodType.methodType(long.class, Order.class), 0, 0);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    long round() throws Throwable {
        long sum = 0;
        Order order = new Order();
        for (int i = 0; i < orders; i++) {
            order.quantity = i % 300;
            order.price = i;
            Order byMethods = constructor.newInstance(), byFields = new Order(), byHandles = new Order();
            for (Property property : properties) {
                property.setter.invoke(byMethods, property.getter.invoke(order));
                property.field.set(byFields, property.field.get(byMethods));
                property.copier.invokeExact((Object) byHandles, (Object) byFields);
            }
            sum += discount.applyAsLong((long) TOTAL.invokeExact(byHandles));
        }
        return sum;
    }

    public static void main(String[] args) throws Throwable {
        int rounds = args.length > 0 ? Integer.parseInt(args[0]) : 10;
        BeanMapper kernel = new BeanMapper(args.length > 1 ? Integer.parseInt(args[1]) : 100);
        long checksum = 0;
        for (int round = 1; round <= rounds; round++) {
            long start = System.nanoTime();
            long result = kernel.round();
            long micros = (System.nanoTime() - start) / 1000;
            if (round > 1 && result != checksum) throw new IllegalStateException("rounds disagree");
            checksum = result;
            System.err.println("round " + round + ": " + micros + " us");
        }
        System.out.println(Long.toHexString(checksum));
    }
}
