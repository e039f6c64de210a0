import java.security.*;
import java.security.spec.AlgorithmParameterSpec;
import java.util.Arrays;
import javax.crypto.*;
import javax.crypto.spec.*;

public class Ciphers {
    static final byte[] TEXT = "a little more than a block".getBytes();
    static final byte[] KEY = "0123456789abcdef01234567".getBytes();

    static byte[] run(Cipher cipher, int mode, Key key, AlgorithmParameterSpec parameters, byte[] input)
            throws Exception {
        cipher.init(mode, key, parameters);
        byte[] output = new byte[512];
        int size = cipher.update(input, 0, 19, output);
        return Arrays.copyOf(output, size + cipher.doFinal(input, 19, input.length - 19, output, size));
    }

    /** Android's name gives what the JDK's does, and undoes it. */
    static void agrees(String name, Key key, AlgorithmParameterSpec parameters, byte[] expected) throws Exception {
        Check.same(run(Cipher.getInstance(name), Cipher.ENCRYPT_MODE, key, parameters, TEXT), expected);
        Check.same(run(Cipher.getInstance(name), Cipher.DECRYPT_MODE, key, parameters, expected), TEXT);
    }

    static byte[] jdk(String name, Key key, AlgorithmParameterSpec parameters, byte[] text) throws Exception {
        return run(Cipher.getInstance(name, "SunJCE"), Cipher.ENCRYPT_MODE, key, parameters, text);
    }

    public static void main(String[] arguments) throws Exception {
        Key aes = new SecretKeySpec(KEY, 0, 16, "AES"), triple = new SecretKeySpec(KEY, "DESede");
        IvParameterSpec iv = new IvParameterSpec(new byte[16]), nonce = new IvParameterSpec(new byte[12]);
        byte[] cbc = jdk("AES/CBC/PKCS5Padding", aes, iv, TEXT);
        agrees("AES/CBC/PKCS7Padding", aes, iv, cbc);
        agrees("aes_128/cbc/pkcs7padding", aes, iv, cbc);
        agrees("AES/CBC/PKCS5Padding", new SecretKeySpec(KEY, 0, 16, "AES/CBC/PKCS5Padding"), iv, cbc);
        agrees("AES/ECB/PKCS7Padding", aes, null, jdk("AES", aes, null, TEXT));
        agrees("AES/CBC/ZeroBytePadding", aes, iv, jdk("AES/CBC/NoPadding", aes, iv, Arrays.copyOf(TEXT, 32)));
        agrees("AES/GCM/NoPadding", aes, nonce,
                jdk("AES/GCM/NoPadding", aes, new GCMParameterSpec(128, new byte[12]), TEXT));
        agrees("DESede/ECB/PKCS7Padding", new SecretKeySpec(KEY, 0, 16, "DESede"), null,
                jdk("DESede", triple, null, TEXT));
        agrees("ARC4", new SecretKeySpec(KEY, "ARC4"), null, jdk("RC4", new SecretKeySpec(KEY, "RC4"), null, TEXT));
        Key chacha = new SecretKeySpec(new byte[32], "ChaCha20");
        agrees("ChaCha20/Poly1305/NoPadding", chacha, nonce, jdk("ChaCha20-Poly1305", chacha, nonce, TEXT));

        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA", "AndroidOpenSSL");
        generator.initialize(512);
        KeyPair pair = generator.generateKeyPair();
        byte[] sealed = jdk("RSA/ECB/PKCS1Padding", pair.getPublic(), null, TEXT);
        Check.same(
                run(Cipher.getInstance("RSA/None/PKCS1Padding"), Cipher.DECRYPT_MODE, pair.getPrivate(), null, sealed),
                TEXT);

        Check.fails(GeneralSecurityException.class, "", () -> Cipher.getInstance("AES/CBC/PKCS9Padding"));
        Check.fails(BadPaddingException.class, "",
                () -> run(Cipher.getInstance("AES/CBC/PKCS7Padding"), Cipher.DECRYPT_MODE, aes, iv, new byte[32]));
    }
}
