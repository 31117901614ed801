"""The features that a stylesheet, or a selector, uses."""

import re
from functools import cache
from itertools import pairwise

import tinycss2

from tests.floors.support import Fault, children, entry, faults_among, lacking

PREFIX = re.compile(r"-(webkit|moz)-")
UNITS = {
    "d(vh|vw|vi|vb|vmin|vmax)": "viewport_percentage_units_dynamic",
    "l(vh|vw|vi|vb|vmin|vmax)": "viewport_percentage_units_large",
    "s(vh|vw|vi|vb|vmin|vmax)": "viewport_percentage_units_small",
    "cq(w|h|i|b|min|max)": "container_query_length_units",
}
FUNCTION_FAMILIES = ["", ".color", ".gradient", ".image", ".basic-shape"]
TIDY = {"skip_comments": True, "skip_whitespace": True}


def faults(source, browsers):
    return list(_in_block(tinycss2.parse_stylesheet(source, **TIDY), browsers, nested=False))


def selector_features(text):
    """For the selectors in scripts and in markup."""
    uses = _selector(tinycss2.parse_component_value_list(text))
    # Such text may be no selector at all, and an address has an ampersand of its own.
    return [feature for _, feature in uses if feature != "css.selectors.nesting"]


def passes(condition, browser):
    """Whether a browser meets an ``@supports`` condition, given as tokens."""
    tokens = _solid(condition)
    words = {token.lower_value for token in tokens if token.type == "ident"}
    if tokens[0].type == "ident" and tokens[1] == ":":
        declaration = tinycss2.parse_one_declaration(tokens)
        return not faults_among([_property(declaration), *_value(declaration)], [browser])
    results = [
        passes(token.content, browser)
        if token.type == "() block"
        else not faults_among(_selector(token.arguments), [browser])
        for token in tokens
        if token.type != "ident"
    ]
    return not results[0] if "not" in words else any(results) if "or" in words else all(results)


def _in_block(nodes, browsers, nested):
    declarations = [node for node in nodes if node.type == "declaration"]
    for node in nodes:
        match node.type:
            case "declaration":
                yield from _in_declaration(node, declarations, browsers)
            case "error":
                raise ValueError(f"Line {node.source_line}: {node.message}")
            case _:
                yield from _in_rule(node, browsers, nested)


def _in_rule(rule, browsers, nested):
    uses = [(rule.source_line, "css.selectors.nesting")] if nested else []
    inside = browsers
    if rule.type == "qualified-rule":
        uses += _selector(rule.prelude)
    elif rule.lower_at_keyword == "supports":
        inside = [browser for browser in browsers if passes(rule.prelude, browser)]
    else:
        uses.append((rule.source_line, f"css.at-rules.{rule.lower_at_keyword}"))
        if rule.lower_at_keyword == "media":
            uses += _media_query(rule.prelude)
    yield from faults_among(uses, browsers)
    content = tinycss2.parse_blocks_contents(rule.content or [], **TIDY)
    yield from _in_block(content, inside, nested or rule.type == "qualified-rule")


def _in_declaration(declaration, block, browsers):
    line, feature = _property(declaration)
    if PREFIX.match(declaration.lower_name):
        return
    without = lacking(feature, browsers)
    for other in block:
        prefix = PREFIX.match(other.lower_name)
        if prefix and other.lower_name[prefix.end() :] == declaration.lower_name:
            without = lacking(feature, without, prefix[0])
    if without:
        yield Fault(line, feature, without)
    uses = [*_value(declaration), *_flex_alignment(declaration, block)]
    if not _falls_back(declaration, block):
        yield from faults_among(uses, [browser for browser in browsers if browser not in without])


def _falls_back(declaration, block):
    """A browser drops a value that it cannot read, and keeps the line before.

    But it cannot tell with a custom property, or a value that uses one, until it is too late.
    """
    names = {token.lower_name for token in _all(declaration.value) if token.type == "function"}
    if declaration.name.startswith("--") or names & {"var", "env"}:
        return False
    return any(other.name == declaration.name for other in block[: block.index(declaration)])


def _property(declaration):
    return declaration.source_line, f"css.properties.{declaration.lower_name}"


def _value(declaration):
    line, feature = _property(declaration)
    if declaration.lower_name == "content" and "/" in declaration.value:
        yield line, "css.properties.content.alt_text"
    for token in _all(declaration.value):
        match token.type:
            # MDN dates these by flex boxes, which _flex_alignment looks for.
            case "ident" if token.value not in ("start", "end"):
                yield line, f"{feature}.{token.lower_value}"
                yield line, f"css.types.global_keywords.{token.lower_value}"
            case "dimension":
                unit = token.lower_unit
                family = (name for units, name in UNITS.items() if re.fullmatch(units, unit))
                yield line, f"css.types.length.{next(family, unit)}"
            case "function":
                yield from ((line, used) for used in _function(token))


def _function(token):
    name = token.lower_name
    feature = _functions().get(name, f"css.types.{name}")
    yield feature
    words = [word.lower_value for word in token.arguments if word.type == "ident"]
    if "from" in words:
        yield f"{feature}.relative_syntax"
    if "in" in words:
        yield f"{feature}.interpolation_color_space"
    if name == "attr" and len(_solid(token.arguments)) > 1:
        yield "css.types.attr.type_function"


@cache
def _functions():
    return {"linear": "css.types.easing-function.linear-function"} | {
        name: f"css.types{family}.{name}"
        for family in FUNCTION_FAMILIES
        for name in children(f"css.types{family}")
    }


def _flex_alignment(declaration, block):
    """Grids had ``end`` years before flex boxes did."""
    is_flex = any(
        other.name == "display" and "flex" in tinycss2.serialize(other.value) for other in block
    )
    if is_flex and re.match("(align|justify|place)-(items|content)", declaration.name):
        for token in declaration.value:
            if token.type == "ident" and token.value in ("start", "end"):
                feature = f"css.properties.align-items.context_flex.{token.value}_in_flex"
                yield declaration.source_line, feature


def _selector(tokens):
    for before, token in pairwise([None, *tokens]):
        line = token.source_line
        if token == "&":
            yield line, "css.selectors.nesting"
        elif before == ":" and token.type == "ident":
            yield line, f"css.selectors.{token.lower_value}"
        elif before == ":" and token.type == "function":
            yield line, f"css.selectors.{token.lower_name}"
            if token.lower_name == "not" and not _is_simple(token.arguments):
                yield line, "css.selectors.not.selector_list"
            if any(word.type == "ident" and word.value == "of" for word in token.arguments):
                yield line, "css.selectors.nth-child.of_syntax"
            yield from _selector(token.arguments)


def _is_simple(tokens):
    """One tag, class, id, attribute or pseudo-class: all that ``:not()`` took at first."""
    tokens = _solid(tokens)
    return len(tokens) == 1 or (len(tokens) == 2 and tokens[0] in (".", ":"))


def _media_query(tokens):
    for token in _all(tokens):
        line = token.source_line
        if token in ("<", ">", "="):
            yield line, "css.at-rules.media.range_syntax"
        elif token.type == "ident" and token.value == "or":
            yield line, "css.at-rules.media.or_syntax"
        elif token.type == "ident" and entry(f"css.at-rules.media.{token.value}"):
            yield line, f"css.at-rules.media.{token.value}"


def _solid(tokens):
    return [token for token in tokens if token.type not in ("whitespace", "comment")]


def _all(tokens):
    for token in tokens:
        yield token
        yield from _all(getattr(token, "arguments", None) or getattr(token, "content", []))
