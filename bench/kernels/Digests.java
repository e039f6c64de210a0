import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Base64;
import java.util.Random;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Hashes, encrypts, checksums and encodes messages of a few kilobytes with the JDK's own providers. */
public final class Digests {
    private final byte[][] messages;

    Digests(int scale) {
        Random random = new Random(5);
        messages = new byte[4 * scale][];
        for (int i = 0; i < messages.length; i++) random.nextBytes(messages[i] = new byte[64 + random.nextInt(8000)]);
    }

    private long hash(String algorithm) throws GeneralSecurityException {
        MessageDigest digest = MessageDigest.getInstance(algorithm);
        long sum = 0;
        for (byte[] message : messages) sum = sum * 31 + Arrays.hashCode(digest.digest(message));
        return sum;
    }

    private long encrypt(String transformation) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance(transformation);
        SecretKeySpec key = new SecretKeySpec(messages[0], 0, 32, "AES");
        long sum = 0;
        for (byte[] message : messages) {
            var nonce = transformation.contains("GCM") ? new GCMParameterSpec(128, message, 0, 12)
                                                       : new IvParameterSpec(message, 0, 16);
            cipher.init(Cipher.ENCRYPT_MODE, key, nonce);
            byte[] sealed = cipher.doFinal(message);
            cipher.init(Cipher.DECRYPT_MODE, key, nonce);
            sum = sum * 31 + sealed[sealed.length - 1] + Arrays.mismatch(cipher.doFinal(sealed), message);
        }
        return sum;
    }

    private long check(Checksum checksum) {
        for (byte[] message : messages) checksum.update(message);
        return checksum.getValue();
    }

    private long encode() {
        long sum = 0;
        for (byte[] message : messages) {
            String text = Base64.getEncoder().encodeToString(message);
            sum = sum * 31 + text.charAt(text.length() / 2) + Arrays.mismatch(Base64.getDecoder().decode(text), message);
        }
        return sum;
    }

    long round() throws GeneralSecurityException {
        return hash("SHA-256") + hash("SHA-1") + hash("MD5") + hash("SHA-512") + encrypt("AES/GCM/NoPadding")
                + encrypt("AES/CBC/PKCS5Padding") + encrypt("AES/CTR/NoPadding") + check(new CRC32())
                + check(new CRC32C()) + check(new Adler32()) + encode();
    }

    public static void main(String[] args) throws Throwable {
        int rounds = args.length > 0 ? Integer.parseInt(args[0]) : 10;
        Digests kernel = new Digests(args.length > 1 ? Integer.parseInt(args[1]) : 100);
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
