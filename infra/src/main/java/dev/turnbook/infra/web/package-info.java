/** What holds for every route: keys, query parameters, errors and the OpenAPI document. */
@NullMarked
package dev.turnbook.infra.web;

import org.jspecify.annotations.NullMarked;
