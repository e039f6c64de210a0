package hexart.android;

import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.security.Security;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Stands for Android's default provider, under its name. It has the cipher names that the JDK refuses, and passes the
 * rest on to the JDK's providers, for programs that ask for this one by name.
 */
public final class AndroidProvider extends Provider {
  private static final List<String> JDK_PROVIDERS = List.of("SUN", "SunRsaSign", "SunEC", "SunJSSE", "SunJCE");
  private static final Set<String> LENT_TYPES = Set.of("AlgorithmParameters", "CertificateFactory", "KeyAgreement",
      "KeyFactory", "KeyGenerator", "KeyPairGenerator", "Mac", "MessageDigest", "SSLContext", "SecretKeyFactory",
      "SecureRandom", "Signature");

  public AndroidProvider() {
    super("AndroidOpenSSL", "1.0", "Android's algorithm names, over the JDK's providers");
    for (String algorithm : List.of("AES", "Blowfish", "DES", "DESede", "RC2", "RSA")) addCipher(algorithm, algorithm);
    addCipher("AES_128", "AES");
    addCipher("AES_256", "AES");
    addCipher("ARC4", "ARCFOUR");
    addCipher("RC4", "ARCFOUR");
    addCipher("TDEA", "DESede");
    addCipher("ChaCha20", "ChaCha20");
  }

  private void addCipher(String name, String jdkName) {
    putService(new Service(this, "Cipher", name, AndroidCipher.class.getName(), null, null) {
      @Override public Object newInstance(Object parameter) { return new AndroidCipher(name, jdkName); }
    });
  }

  @Override
  public Service getService(String type, String algorithm) {
    if (!LENT_TYPES.contains(type)) return super.getService(type, algorithm);
    for (String name : JDK_PROVIDERS) {
      Provider lender = Security.getProvider(name);
      Service lent = lender != null ? lender.getService(type, algorithm) : null;
      if (lent == null) continue;
      return new Service(this, type, lent.getAlgorithm(), lent.getClassName(), null, Map.of()) {
        @Override
        public Object newInstance(Object parameter) throws NoSuchAlgorithmException {
          return lent.newInstance(parameter);
        }
      };
    }
    return null;
  }
}
