import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Base64;
import java.util.Random;
import java.util.function.Supplier;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

// OPTIONS: -Xcompiler-option wait -Xjitthreshold:20
/** Ciphers, digests, checksums, Base64 and BigInteger on data of many lengths. Every result goes into a digest. */
public class Cryptography {
    interface Probe {
        byte[] run(byte[] data) throws Exception;
    }

    static final Random RANDOM = new Random(1);

    static byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        RANDOM.nextBytes(bytes);
        return bytes;
    }

    static void check(String name, Probe probe) throws Exception {
        long digest = 0;
        for (int round = 0; round < 150; round++) {
            digest = digest * 31 + Arrays.hashCode(probe.run(bytes(RANDOM.nextInt(round % 4 == 0 ? 900 : 70))));
        }
        System.out.println(name + " " + Long.toHexString(digest));
    }

    // In two parts, the second in place.
    static byte[] apply(Cipher cipher, byte[] data) throws Exception {
        int cut = RANDOM.nextInt(data.length + 1);
        byte[] buffer = Arrays.copyOf(data, data.length + 32);
        byte[] first = cipher.update(data, 0, cut);
        int rest = cipher.doFinal(buffer, cut, data.length - cut, buffer, 0);
        first = first != null ? first : new byte[0];
        return ByteBuffer.allocate(first.length + rest).put(first).put(buffer, 0, rest).array();
    }

    static void cipher(String transformation) throws Exception {
        Cipher cipher = Cipher.getInstance(transformation);
        boolean isAes = transformation.startsWith("AES");
        check(transformation, data -> {
            var key = new SecretKeySpec(bytes(isAes ? 16 + 8 * RANDOM.nextInt(3) : 8), isAes ? "AES" : "DES");
            byte[] start = bytes(cipher.getBlockSize());
            // A counter soon carries into its upper half, or wraps around.
            if (isAes && RANDOM.nextBoolean()) Arrays.fill(start, RANDOM.nextInt(9), 15, (byte) -1);
            start[start.length - 1] |= (byte) 0xe0;
            var nonce = transformation.contains("ECB") ? null
                        : transformation.contains("GCM") ? new GCMParameterSpec(128, start) : new IvParameterSpec(start);
            cipher.init(Cipher.ENCRYPT_MODE, key, nonce);
            byte[] sealed = apply(cipher, data);
            cipher.init(Cipher.DECRYPT_MODE, key, nonce);
            if (!Arrays.equals(apply(cipher, sealed), data)) throw new AssertionError(transformation);
            return sealed;
        });
    }

    static void checksum(String name, Supplier<Checksum> maker) throws Exception {
        ByteBuffer direct = ByteBuffer.allocateDirect(1000);
        check(name, data -> {
            Checksum sum = maker.get();
            int cut = RANDOM.nextInt(data.length + 1);
            sum.update(data, cut, data.length - cut);
            sum.update(data.length);
            sum.update(direct.clear().put(data).flip().position(cut / 4));
            return Long.toString(sum.getValue()).getBytes();
        });
    }

    static void base64(String name, Base64.Encoder encoder, Base64.Decoder decoder) throws Exception {
        check(name, data -> {
            byte[] text = encoder.encode(data);
            if (!Arrays.equals(decoder.decode(text), data)) throw new AssertionError(name);
            if (text.length == 0 || RANDOM.nextBoolean()) return text;
            text[RANDOM.nextInt(text.length)] = (byte) RANDOM.nextInt();
            try {
                return decoder.decode(text);
            } catch (IllegalArgumentException e) {
                return e.getMessage().getBytes();
            }
        });
    }

    // Runs of ones make the carries go far.
    static BigInteger number(int maxBits) {
        int bits = 1 + RANDOM.nextInt(maxBits);
        BigInteger ones = BigInteger.ONE.shiftLeft(bits + 31 & -32).subtract(BigInteger.ONE);
        return RANDOM.nextInt(3) == 0 ? ones : new BigInteger(bits, RANDOM);
    }

    public static void main(String[] args) throws Exception {
        for (String mode : "ECB/PKCS5Padding CBC/PKCS5Padding CTR/NoPadding GCM/NoPadding OFB/NoPadding".split(" ")) {
            cipher("AES/" + mode);
        }
        cipher("DES/CBC/PKCS5Padding");
        for (String name : "SHA-1 SHA-224 SHA-256 SHA-512 MD5".split(" ")) {
            MessageDigest digest = MessageDigest.getInstance(name);
            check(name, data -> {
                digest.update(data, data.length / 3, data.length / 2);
                return digest.digest(data);
            });
        }
        checksum("CRC32", CRC32::new);
        checksum("CRC32C", CRC32C::new);
        checksum("Adler32", Adler32::new);
        base64("Base64", Base64.getEncoder(), Base64.getDecoder());
        base64("Base64 for URLs", Base64.getUrlEncoder().withoutPadding(), Base64.getUrlDecoder());
        base64("Base64 for mail", Base64.getMimeEncoder(), Base64.getMimeDecoder());
        check("product", data -> number(20000).multiply(number(data.length * 2 + 40)).toByteArray());
        check("square", data -> number(2500).pow(2).toByteArray());
        check("power", data -> number(900).modPow(number(40), number(data.length + 40).setBit(0)).toByteArray());
    }
}
