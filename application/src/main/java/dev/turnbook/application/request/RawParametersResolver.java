package dev.turnbook.application.request;

import dev.turnbook.query.conversation.ScoreFilter;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.identity.Caller;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.MethodParameter;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Gives a route its query and form fields as {@link RawParameters}, each with its first value. */
@Configuration(proxyBeanMethods = false)
class RawParametersResolver implements HandlerMethodArgumentResolver, WebMvcConfigurer {

  @Override
  public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
    resolvers.add(this);
  }

  @Override
  public boolean supportsParameter(MethodParameter parameter) {
    return parameter.getParameterType() == RawParameters.class;
  }

  @Override
  public RawParameters resolveArgument(
      MethodParameter parameter,
      @Nullable ModelAndViewContainer container,
      NativeWebRequest request,
      @Nullable WebDataBinderFactory binders) {
    Map<String, String> first = new LinkedHashMap<>();
    request.getParameterMap().forEach((name, values) -> first.put(name, values[0]));
    RawParameters raw = new RawParameters(first);
    return request.getAttribute(Caller.class.getName(), NativeWebRequest.SCOPE_REQUEST)
            instanceof Caller caller
        ? ScoreFilter.askedBy(caller, raw)
        : raw;
  }
}
