package dev.turnbook.infra.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ThrowingRunnable;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;

/** Headless Chromium on a server's pages. One runs for all tests, and resolves no host name. */
public final class Browser {
  private static ChromeDriver shared;

  private final ChromeDriver driver = driver();
  private final URI server;

  /** Not signed in. */
  public Browser(URI server) {
    this.server = server;
    driver.executeCdpCommand("Network.clearBrowserCookies", Map.of());
    complaints();
  }

  public static Browser signedIn(Api api) {
    return new Browser(api.url())
        .open("/app/sign-in")
        .type("[name=key]", api.key())
        .follow("main button");
  }

  public Browser open(String path) {
    driver.get(server.resolve(path).toString());
    return this;
  }

  public Browser type(String selector, CharSequence... keys) {
    find(selector).sendKeys(keys);
    return this;
  }

  public Browser click(String selector) {
    find(selector).click();
    return this;
  }

  /** Clicks, and waits for the next page, which a chat shows in place. */
  public Browser follow(String selector) {
    run(
        """
        window.left = true;
        document.addEventListener("chat:shown", ({detail}) => (window.left &&= detail.live));
        """);
    click(selector);
    eventually(
        () ->
            assertThat(run("return !window.left && document.readyState === 'complete'"))
                .isEqualTo(true));
    return this;
  }

  public WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  public String text(String selector) {
    return find(selector).getText();
  }

  public List<String> texts(String selector) {
    return driver.findElements(By.cssSelector(selector)).stream().map(WebElement::getText).toList();
  }

  public String url() {
    return driver.getCurrentUrl();
  }

  public Object run(String script, Object... arguments) {
    return driver.executeScript(script, arguments);
  }

  /** Sends a command of the DevTools protocol's Emulation domain. */
  void emulate(String command, Map<String, Object> parameters) {
    driver.executeCdpCommand("Emulation." + command, parameters);
  }

  /** The console's errors since the last call, such as what the content security policy blocked. */
  public List<String> complaints() {
    return driver.manage().logs().get("browser").getAll().stream()
        .map(LogEntry::getMessage)
        .toList();
  }

  public static void eventually(ThrowingRunnable assertion) {
    await()
        .ignoreExceptions()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(25))
        .atMost(Duration.ofSeconds(30))
        .untilAsserted(assertion);
  }

  /** Debian starts the headless shell from a script, and the driver would end only that script. */
  private static void quit() {
    List<ProcessHandle> browser =
        ProcessHandle.current()
            .descendants()
            .filter(process -> process.info().command().orElse("").contains("chromium"))
            .toList();
    shared.quit();
    browser.forEach(ProcessHandle::destroy);
  }

  /** The headless shell is Chromium without its windows, and takes about half the work a page. */
  private static Path chromium() {
    return Programs.ifInstalled("chromium-headless-shell", List.of())
        .orElseGet(() -> Programs.find("chromium", List.of()));
  }

  /** With both programs named, Selenium downloads and reports nothing. */
  private static synchronized ChromeDriver driver() {
    if (shared == null) {
      var options =
          new ChromeOptions()
              .setBinary(chromium().toFile())
              .addArguments(
                  "--headless",
                  "--disable-gpu",
                  "--disable-quic",
                  "--no-first-run",
                  "--disable-background-networking",
                  "--disable-component-update",
                  "--disable-sync",
                  "--disable-dev-shm-usage",
                  "--window-size=1280,1000",
                  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
      if (System.getProperty("user.name").equals("root")) {
        options.addArguments("--no-sandbox"); // Chromium refuses to start as root without it.
      }
      var service =
          new ChromeDriverService.Builder()
              .usingDriverExecutable(Programs.find("chromedriver", List.of()).toFile())
              .build();
      shared = new ChromeDriver(service, options);
      Runtime.getRuntime().addShutdownHook(new Thread(Browser::quit));
    }
    return shared;
  }
}
