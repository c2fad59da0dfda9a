package dev.turnbook.infra.axonserver.fake;

import io.grpc.ServerCredentials;
import io.grpc.TlsServerCredentials;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import javax.net.ssl.KeyManagerFactory;

/** A certificate for 127.0.0.1 and localhost, made with the JDK's keytool. */
record SelfSignedCertificate(Path pem, ServerCredentials credentials) {
  private static final String ALIAS = "server";
  private static final String PASSWORD = "throwaway";

  static SelfSignedCertificate create() {
    try {
      KeyStore store = generate();
      KeyManagerFactory keys =
          KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      keys.init(store, PASSWORD.toCharArray());
      String encoded =
          Base64.getMimeEncoder().encodeToString(store.getCertificate(ALIAS).getEncoded());
      Path pem = Files.createTempFile("fake-axon-server", ".pem");
      Files.writeString(
          pem, "-----BEGIN CERTIFICATE-----\n" + encoded + "\n-----END CERTIFICATE-----\n");
      return new SelfSignedCertificate(
          pem, TlsServerCredentials.newBuilder().keyManager(keys.getKeyManagers()).build());
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalStateException("Could not make a certificate", e);
    }
  }

  void delete() {
    try {
      Files.deleteIfExists(pem);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static KeyStore generate() throws IOException, GeneralSecurityException {
    Path folder = Files.createTempDirectory("fake-axon-server");
    Path file = folder.resolve("keys.p12");
    try {
      Process keytool =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                  "-genkeypair",
                  "-keyalg",
                  "EC",
                  "-alias",
                  ALIAS,
                  "-dname",
                  "CN=localhost",
                  "-ext",
                  "SAN=ip:127.0.0.1,dns:localhost",
                  "-keystore",
                  file.toString(),
                  "-storepass",
                  PASSWORD)
              .redirectErrorStream(true)
              .start();
      String output = new String(keytool.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      if (keytool.onExit().join().exitValue() != 0) {
        throw new IOException("keytool failed: " + output);
      }
      return KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
    } finally {
      Files.deleteIfExists(file);
      Files.delete(folder);
    }
  }
}
