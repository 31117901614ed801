"""The features that a script uses.

Nothing here knows a value's type. So ``x.at`` is a fault in a browser where nothing at all has
an ``at``, and a member that some older interface shares its name with goes unnoticed.
A script may use what it asks for first, by ``?.``, ``if``, ``&&`` or ``in``.
"""

import re
from collections import defaultdict
from functools import cache

import tree_sitter_javascript
from tree_sitter import Language, Parser

from tests.floors.styles import selector_features
from tests.floors.support import Browser, Fault, children, entry, faults_among, lacking

PARSER = Parser(Language(tree_sitter_javascript.language()))
GLOBAL_OBJECTS = {"window": "Window", "document": "Document", "navigator": "Navigator"}
FUNCTIONS = {"arrow_function", "function_declaration", "function_expression", "method_definition"}
FUNCTIONS |= {"generator_function", "generator_function_declaration"}
SYNTAX = {
    "class_static_block": "javascript.classes.static.initialization_blocks",
    "import_attribute": "javascript.statements.import.import_attributes",
    "using_declaration": "javascript.statements.using",
}
REGEX_FLAGS = {"d": "hasIndices", "v": "unicodeSets"}
ITERATORS = {"keys", "values", "entries", "matchAll"}
EVERYDAY = re.compile(
    r"api\.(\w*Element|Node|Document|URL\w*|(Submit|Pointer|Mouse|Input)?Event)\."
)
LATEST = [Browser(key, float("inf")) for key in ("chrome", "firefox", "safari")]


def faults(source, browsers):
    nodes = _nodes(source)
    declared = {_text(node) for node in nodes if _declares(node)}
    keys = {_text(node) for node in nodes if _is_key(node)}
    tested = {name for node in nodes for name in _tested(node)}
    found = []
    for node in nodes:
        line = node.start_point.row + 1
        if node.is_error:
            raise ValueError(f"Line {line} cannot be read.")
        features = [*_syntax(node), *_global(node, declared | tested)]
        found += faults_among([(line, feature) for feature in features], browsers)
        if node.type != "member_expression" or _is_optional(node) or _name(node) in tested:
            continue
        owners, without = _member(node, declared, keys), browsers
        for feature in owners:
            without = lacking(feature, without)
        if owners and without:
            found.append(Fault(line, owners[0], without))
    return found


def imports(source):
    """The addresses of the modules that it imports, at once or later."""
    for node in _nodes(source):
        if node.type in ("import_statement", "export_statement"):
            address = node.child_by_field_name("source")
        elif node.type == "call_expression" and node.children[0].type == "import":
            address = node.child_by_field_name("arguments").named_children[0]
        else:
            continue
        if address:
            yield _text(address)[1:-1]


def _nodes(source):
    nodes = [PARSER.parse(source.encode()).root_node]
    for node in nodes:
        nodes.extend(node.named_children)
    return nodes


def _text(node):
    return node.text.decode()


def _name(member):
    return _text(member.child_by_field_name("property"))


def _is_optional(member):
    return member.next_sibling is not None and _text(member.next_sibling) == "?."


def _tested(node):
    """The names whose presence this node asks about."""
    if node.type == "binary_expression" and _text(node.child_by_field_name("operator")) == "in":
        yield _text(node.child_by_field_name("left")).strip("\"'")
    elif node.type == "member_expression" and _is_condition(node):
        yield _name(node)


def _is_condition(node):
    parent = node.parent
    operator = parent.child_by_field_name("operator")
    if operator and _text(operator) == "&&" and node == parent.child_by_field_name("left"):
        return True
    if parent.type == "parenthesized_expression" or (operator and _text(operator) in ("&&", "!")):
        return _is_condition(parent)
    return node == parent.child_by_field_name("condition")


def _declares(node):
    if node.type == "shorthand_property_identifier_pattern":
        return True
    if node.type != "identifier":
        return False
    parent = node.parent
    named = (parent.child_by_field_name(field) for field in ("name", "parameter", "alias"))
    return node in named or parent.type in ("formal_parameters", "array_pattern", "import_clause")


def _is_key(node):
    """A property of the script's own objects."""
    if node.type == "shorthand_property_identifier":
        return True
    return node.type == "property_identifier" and node.parent.type != "member_expression"


def _syntax(node):
    match node.type:
        case kind if kind in SYNTAX:
            yield SYNTAX[kind]
        case "await_expression" | "for_in_statement" if _awaits_at_the_top(node):
            yield "javascript.operators.await.top_level"
        case "private_property_identifier" if node.parent.type == "binary_expression":
            yield "javascript.classes.private_class_fields_in"
        case "regex_pattern" if re.search(r"(?<!\\)\(\?<[=!]", _text(node)):
            yield "javascript.regular_expressions.lookbehind_assertion"
        case "regex_flags":
            names = (name for flag, name in REGEX_FLAGS.items() if flag in _text(node))
            yield from (f"javascript.builtins.RegExp.{name}" for name in names)
        case "string" | "template_string":
            yield from selector_features(_text(node)[1:-1])


def _awaits_at_the_top(node):
    if not any(child.type == "await" for child in node.children):
        return False
    while node := node.parent:
        if node.type in FUNCTIONS:
            return False
    return True


def _global(node, declared):
    if node.type == "identifier" and (name := _text(node)) not in declared:
        yield from (f"{home}.{name}" for home in ("api", "api.Window", "javascript.builtins"))


def _member(node, declared, keys):
    """The features that ``owner.name`` might be. One of them is enough."""
    owner, name = node.child_by_field_name("object"), _name(node)
    if owner.type == "identifier" and _text(owner) not in declared:
        interface = GLOBAL_OBJECTS.get(_text(owner), _text(owner))
        exact = [f"api.{interface}.{name}_static", f"javascript.builtins.{interface}.{name}"]
        if _text(owner) in GLOBAL_OBJECTS:
            exact += [f"api.{interface}.{name}", *([f"api.{name}"] * (interface == "Window"))]
        if known := [feature for feature in exact if entry(feature)]:
            return known
    if _is_iterator(owner) and entry(feature := f"javascript.builtins.Iterator.{name}"):
        return [feature]
    owners = _members().get(name, [])
    if node.parent.type == "call_expression":
        return owners
    # What is only read is far more often a script's own data than some rare interface's.
    is_data = name in keys or _text(owner).endswith("dataset")
    return [] if is_data or not any(map(EVERYDAY.match, owners)) else owners


def _is_iterator(node):
    if node.type != "call_expression":
        return False
    callee = _text(node.child_by_field_name("function"))
    return callee.rpartition(".")[2] in ITERATORS and not callee.startswith("Object.")


@cache
def _members():
    """Every interface's members by name, less the names that belong to rarities alone."""
    members = defaultdict(list)
    for home in ("javascript.builtins", "api"):
        for interface in children(home):
            for name in children(f"{home}.{interface}"):
                members[name].append(f"{home}.{interface}.{name}")

    def is_common(feature):
        return not lacking(feature.rpartition(".")[0], [*LATEST, Browser("chrome", 87)])

    return {name: owners for name, owners in members.items() if any(map(is_common, owners))}
