/** The MCP server, through which an assistant reads a workspace. */
@NullMarked
package dev.turnbook.api.mcp;

import org.jspecify.annotations.NullMarked;
