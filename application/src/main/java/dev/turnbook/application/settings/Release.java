package dev.turnbook.application.settings;

import java.util.ResourceBundle;

/** What this build of Turnbook is. */
public final class Release {
  /** The version in {@code pom.xml}, which the build writes into the bundle. */
  public static final String VERSION =
      ResourceBundle.getBundle("application-release").getString("version");

  private Release() {}
}
