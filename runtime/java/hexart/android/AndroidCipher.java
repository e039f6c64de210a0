package hexart.android;

import java.nio.ByteBuffer;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.NoSuchAlgorithmException;
import java.security.NoSuchProviderException;
import java.security.SecureRandom;
import java.security.spec.AlgorithmParameterSpec;
import java.util.Arrays;
import java.util.Locale;
import javax.crypto.BadPaddingException;
import javax.crypto.Cipher;
import javax.crypto.CipherSpi;
import javax.crypto.IllegalBlockSizeException;
import javax.crypto.NoSuchPaddingException;
import javax.crypto.SecretKey;
import javax.crypto.ShortBufferException;
import javax.crypto.spec.ChaCha20ParameterSpec;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Translates one of Android's transformations, with its keys and parameters, for the JDK's cipher. */
final class AndroidCipher extends CipherSpi {
  private static final int GCM_TAG_BITS = 128;

  private final String name;
  private final String algorithm;
  private String mode = "ECB";
  private Cipher cipher;

  // ZeroBytePadding, which the JDK lacks, is done here around a cipher with none.
  private boolean padsWithZeros;
  private boolean encrypts;
  private long inputBytes;
  private byte[] heldBack = {}; // The last block decrypted, which may turn out to hold the padding.

  AndroidCipher(String name, String algorithm) {
    this.name = name;
    this.algorithm = algorithm;
  }

  @Override
  protected void engineSetMode(String requested) {
    mode = requested.toUpperCase(Locale.ROOT);
    if (mode.equals("NONE")) mode = "ECB";
  }

  @Override
  protected void engineSetPadding(String requested) throws NoSuchPaddingException {
    String padding = requested.toUpperCase(Locale.ROOT).replaceFirst("SHA(\\d)", "SHA-$1");
    padsWithZeros = padding.equals("ZEROBYTEPADDING");
    if (padding.equals("PKCS7PADDING")) padding = "PKCS5PADDING";
    if (padsWithZeros || (mode.equals("CTR") && padding.equals("PKCS5PADDING"))) padding = "NOPADDING";
    boolean isAead = algorithm.equals("ChaCha20") && mode.equals("POLY1305");
    String jdkMode = algorithm.equals("ChaCha20") && mode.equals("ECB") ? "None" : mode;
    try {
      cipher = Cipher.getInstance(isAead ? "ChaCha20-Poly1305" : algorithm + "/" + jdkMode + "/" + padding, "SunJCE");
    } catch (NoSuchAlgorithmException | NoSuchProviderException refusal) {
      throw new NoSuchPaddingException(refusal.getMessage());
    }
  }

  private Cipher cipher() {
    try {
      if (cipher == null) cipher = Cipher.getInstance(algorithm, "SunJCE");
    } catch (GeneralSecurityException absent) {
      throw new IllegalStateException(absent);
    }
    return cipher;
  }

  /** Android takes a key's bytes, whichever algorithm it names. */
  private Key start(int operation, Key key) throws InvalidKeyException {
    encrypts = operation == Cipher.ENCRYPT_MODE || operation == Cipher.WRAP_MODE;
    inputBytes = 0;
    heldBack = new byte[0];
    byte[] bytes = key instanceof SecretKey ? key.getEncoded() : null;
    if (bytes == null) return key;
    if (name.startsWith("AES_") && !name.equals("AES_" + 8 * bytes.length)) {
      throw new InvalidKeyException("Unsupported key size: " + bytes.length + " bytes");
    }
    if (algorithm.equals("DESede") && bytes.length == 16) {
      // Two keys stand for three, of which the first is also the last.
      bytes = Arrays.copyOf(bytes, 24);
      System.arraycopy(bytes, 0, bytes, 16, 8);
    }
    return new SecretKeySpec(bytes, algorithm);
  }

  private AlgorithmParameterSpec translate(AlgorithmParameterSpec parameters) {
    if (!(parameters instanceof IvParameterSpec vector)) return parameters;
    if (mode.equals("GCM")) return new GCMParameterSpec(GCM_TAG_BITS, vector.getIV());
    boolean isBareChaCha = algorithm.equals("ChaCha20") && !mode.equals("POLY1305");
    return isBareChaCha ? new ChaCha20ParameterSpec(vector.getIV(), 0) : parameters;
  }

  @Override
  protected void engineInit(int operation, Key key, SecureRandom random) throws InvalidKeyException {
    cipher().init(operation, start(operation, key), random);
  }

  @Override
  protected void engineInit(int operation, Key key, AlgorithmParameterSpec parameters, SecureRandom random)
      throws InvalidKeyException, InvalidAlgorithmParameterException {
    cipher().init(operation, start(operation, key), translate(parameters), random);
  }

  @Override
  protected void engineInit(int operation, Key key, AlgorithmParameters parameters, SecureRandom random)
      throws InvalidKeyException, InvalidAlgorithmParameterException {
    cipher().init(operation, start(operation, key), parameters, random);
  }

  @Override
  protected byte[] engineUpdate(byte[] input, int offset, int length) {
    inputBytes += length;
    byte[] output = cipher.update(input, offset, length);
    if (output == null) return new byte[0];
    if (!padsWithZeros || encrypts) return output;
    output = join(heldBack, output);
    int released = Math.max(output.length - cipher.getBlockSize(), 0);
    heldBack = Arrays.copyOfRange(output, released, output.length);
    return Arrays.copyOf(output, released);
  }

  @Override
  protected byte[] engineDoFinal(byte[] input, int offset, int length)
      throws IllegalBlockSizeException, BadPaddingException {
    byte[] rest = input != null ? Arrays.copyOfRange(input, offset, offset + length) : new byte[0];
    if (!padsWithZeros) return cipher.doFinal(rest);
    int block = cipher.getBlockSize();
    int padding = encrypts ? block - (int) ((inputBytes + length) % block) : 0;
    byte[] earlier = heldBack;
    inputBytes = 0;
    heldBack = new byte[0];
    byte[] output = join(earlier, cipher.doFinal(Arrays.copyOf(rest, length + padding)));
    int end = output.length;
    while (!encrypts && end > Math.max(output.length - block, 0) && output[end - 1] == 0) end--;
    return Arrays.copyOf(output, end);
  }

  @Override
  protected int engineUpdate(byte[] input, int offset, int length, byte[] output, int position)
      throws ShortBufferException {
    if (!padsWithZeros) return cipher.update(input, offset, length, output, position);
    checkRoom(length, output, position);
    return store(engineUpdate(input, offset, length), output, position);
  }

  @Override
  protected int engineDoFinal(byte[] input, int offset, int length, byte[] output, int position)
      throws ShortBufferException, IllegalBlockSizeException, BadPaddingException {
    if (!padsWithZeros) return cipher.doFinal(input != null ? input : new byte[0], offset, length, output, position);
    checkRoom(length, output, position);
    return store(engineDoFinal(input, offset, length), output, position);
  }

  @Override
  protected int engineGetOutputSize(int length) {
    int size = cipher.getOutputSize(length);
    if (!padsWithZeros) return size;
    return encrypts ? (size / cipher.getBlockSize() + 1) * cipher.getBlockSize() : size + heldBack.length;
  }

  @Override protected int engineGetBlockSize() { return cipher().getBlockSize(); }
  @Override protected byte[] engineGetIV() { return cipher().getIV(); }
  @Override protected AlgorithmParameters engineGetParameters() { return cipher().getParameters(); }

  @Override
  protected void engineUpdateAAD(byte[] input, int offset, int size) {
    cipher.updateAAD(input, offset, size);
  }

  @Override protected void engineUpdateAAD(ByteBuffer input) { cipher.updateAAD(input); }

  @Override
  protected byte[] engineWrap(Key key) throws IllegalBlockSizeException, InvalidKeyException {
    return cipher.wrap(key);
  }

  @Override
  protected Key engineUnwrap(byte[] wrapped, String keyAlgorithm, int type)
      throws InvalidKeyException, NoSuchAlgorithmException {
    return cipher.unwrap(wrapped, keyAlgorithm, type);
  }

  private void checkRoom(int length, byte[] output, int position) throws ShortBufferException {
    int needed = engineGetOutputSize(length);
    if (output.length - position < needed) throw new ShortBufferException("the output needs " + needed + " bytes");
  }

  private static int store(byte[] bytes, byte[] output, int position) {
    System.arraycopy(bytes, 0, output, position, bytes.length);
    return bytes.length;
  }

  private static byte[] join(byte[] first, byte[] second) {
    byte[] both = Arrays.copyOf(first, first.length + second.length);
    System.arraycopy(second, 0, both, first.length, second.length);
    return both;
  }
}
