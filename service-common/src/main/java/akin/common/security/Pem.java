package akin.common.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.grpc.util.CertificateUtils;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;

/**
 * Reads certificates and private keys. The parsers' own errors may quote a key, and are dropped.
 */
final class Pem {
  private Pem() {}

  /** Returns one certificate or more. */
  static X509Certificate[] certificates(OptionFile file) throws IOException {
    String advice = "expected certificates in PEM, each from BEGIN CERTIFICATE to END CERTIFICATE";
    try {
      X509Certificate[] certificates = CertificateUtils.getX509Certificates(open(file));
      if (certificates.length == 0) {
        throw file.problem(advice);
      }
      return certificates;
    } catch (CertificateException _) {
      throw file.problem(advice);
    }
  }

  static PrivateKey privateKey(OptionFile file) throws IOException {
    try {
      return CertificateUtils.getPrivateKey(open(file));
    } catch (GeneralSecurityException | IllegalArgumentException _) {
      throw file.problem(
          "expected an unencrypted RSA or EC key in PKCS #8, from BEGIN PRIVATE KEY on; convert other forms with \"openssl pkcs8 -topk8 -nocrypt\"");
    }
  }

  /** Tells whether what the key signs is verified by the certificate. */
  static boolean arePair(X509Certificate certificate, PrivateKey key) {
    try {
      Signature signature =
          Signature.getInstance(
              key.getAlgorithm().equals("RSA") ? "SHA256withRSA" : "SHA256withECDSA");
      signature.initSign(key);
      byte[] signed = signature.sign();
      signature.initVerify(certificate.getPublicKey());
      return signature.verify(signed);
    } catch (GeneralSecurityException _) {
      return false;
    }
  }

  private static InputStream open(OptionFile file) throws IOException {
    return new ByteArrayInputStream(file.read().getBytes(UTF_8));
  }
}
