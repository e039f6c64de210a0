// OPTIONS: -Djava.rmi.server.hostname=127.0.0.1
import java.net.InetAddress;
import java.net.ServerSocket;
import java.rmi.Remote;
import java.rmi.RemoteException;
import java.rmi.server.UnicastRemoteObject;

/** Calls itself through RMI, on the loopback interface. */
public class RemoteCalls {
  public interface Doubler extends Remote {
    String twice(String text) throws RemoteException;
  }

  public static void main(String[] args) throws Exception {
    Doubler local = text -> text + text;
    Doubler remote = (Doubler) UnicastRemoteObject.exportObject(
        local, 0, null, port -> new ServerSocket(port, 0, InetAddress.getByName("127.0.0.1")));
    System.out.println(remote.twice("echo"));
    System.out.println(UnicastRemoteObject.unexportObject(local, true));
  }
}
