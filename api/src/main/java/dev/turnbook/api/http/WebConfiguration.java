package dev.turnbook.api.http;

import dev.turnbook.application.access.keys.Grant;
import dev.turnbook.application.request.FromAttribute;
import dev.turnbook.command.http.body.Body;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Disclosure;
import dev.turnbook.shared.json.Json;
import java.util.List;
import org.springframework.boot.tomcat.ConfigurableTomcatWebServerFactory;
import org.springframework.boot.tomcat.TomcatConnectorCustomizer;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.MediaType;
import org.springframework.web.filter.UrlHandlerFilter;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.servlet.config.annotation.ContentNegotiationConfigurer;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import tools.jackson.databind.json.JsonMapper;

@Configuration(proxyBeanMethods = false)
class WebConfiguration implements WebMvcConfigurer {
  private final RequestGate gate;
  private final BodyGate bodies;
  private final AccessRecorder recorder;

  WebConfiguration(RequestGate gate, BodyGate bodies, AccessRecorder recorder) {
    this.bodies = bodies;
    this.gate = gate;
    this.recorder = recorder;
  }

  @Override
  public void addInterceptors(InterceptorRegistry registry) {
    registry.addInterceptor(gate).excludePathPatterns(AccessRecorder.PAGES + "/**");
    registry.addInterceptor(bodies);
    registry.addInterceptor(recorder);
  }

  @Override
  public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
    resolvers.add(new FromAttribute(Caller.class));
    resolvers.add(new FromAttribute(Grant.class));
    resolvers.add(new FromAttribute(Body.class));
    resolvers.add(new FromAttribute(Disclosure.class));
  }

  /** Every answer has one type, so a refusal over {@code Accept} could only follow a write. */
  @Override
  public void configureContentNegotiation(ContentNegotiationConfigurer negotiation) {
    negotiation
        .ignoreAcceptHeader(true)
        .defaultContentType(MediaType.APPLICATION_JSON, MediaType.ALL);
  }

  /** Runs after Spring Boot's own customizer, so that ProblemValve answers before Boot's valve. */
  @Bean
  static WebServerFactoryCustomizer<ConfigurableTomcatWebServerFactory> problemsFromTomcat() {
    return factory ->
        factory.addContextCustomizers(
            context -> context.getParent().getPipeline().addValve(new ProblemValve()));
  }

  /** Outermost first: a body's memory must be released before its unread rest is waited for. */
  @Bean
  static WebServerFactoryCustomizer<ConfigurableTomcatWebServerFactory> valves() {
    return factory ->
        factory.addContextCustomizers(
            context ->
                List.of(
                        new MetadataFilterValve(),
                        new ChunkedRequestValve(),
                        new FormValve(),
                        new UnreadBodyValve(),
                        new BodyReleaseValve())
                    .forEach(context.getPipeline()::addValve));
  }

  @Bean
  static JsonMapper jsonMapper() {
    return Json.OWN;
  }

  @Bean
  static UrlHandlerFilter trailingSlashes() {
    return UrlHandlerFilter.trailingSlashHandler("/**").wrapRequest().build();
  }

  /** A test's id is part of a path, and may hold slashes. */
  @Bean
  static TomcatConnectorCustomizer escapedSlashes() {
    return connector -> {
      connector.setEncodedSolidusHandling("passthrough");
      connector.setEncodedReverseSolidusHandling("passthrough");
    };
  }
}
