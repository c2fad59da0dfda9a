package dev.turnbook.application.files;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPInputStream;

/** Opens the files that users name, packed or not. */
public final class InputFiles {
  private InputFiles() {}

  public static InputStream open(Path file) throws IOException {
    InputStream in = Files.newInputStream(file);
    return name(file).endsWith(".gz") ? new GZIPInputStream(in) : in;
  }

  static String name(Path file) {
    return file.toString().toLowerCase(Locale.ROOT);
  }
}
