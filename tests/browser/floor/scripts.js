// Finds what scripts need and the oldest browsers lack. TypeScript tells whose member each name is,
// which a linter cannot: `list.toSorted` is `Array.toSorted`. ESLint keeps watch on the syntax.
import ts from "typescript";
import { compat, isSupported } from "./data.js";

const OWNERS = { ...compat.api, ...compat.javascript.builtins };
/** The data has a constructor's members, and a read-only view's, under the plain name. */
const TYPESCRIPT_AFFIXES = /^Readonly|Constructor$/g;
const OPTIONS = { allowJs: true, checkJs: true, strict: true, target: "esnext", types: [] };

/** Gives a line such as `/a.js:12: ariaBusy` for each. */
export function tooNewInScripts(files) {
  const { options } = ts.convertCompilerOptionsFromJson({ ...OPTIONS, module: "esnext" }, ".");
  const program = ts.createProgram(files, options);
  const checker = program.getTypeChecker();
  const found = [];

  function visit(node) {
    if (ts.isIdentifier(node)) {
      const declarations = symbolOf(node, checker)?.declarations ?? [];
      const builtIn = declarations.find((declaration) =>
        program.isSourceFileDefaultLibrary(declaration.getSourceFile()),
      );
      if (builtIn && isTooNew(node.text, builtIn.parent)) found.push(describe(node));
    }
    ts.forEachChild(node, visit);
  }

  for (const file of files) visit(program.getSourceFile(file));
  return found;
}

/** A key in `element("p", { ariaLive: "polite" })` is the element's property. */
function symbolOf(identifier, checker) {
  const { parent } = identifier;
  if (ts.isObjectLiteralExpression(parent.parent) && parent.name === identifier) {
    const expected = checker.getContextualType(parent.parent);
    return expected?.getNonNullableType().getProperty(identifier.text);
  }
  return checker.getSymbolAtLocation(identifier);
}

function isTooNew(name, container) {
  if (ts.isSourceFile(container) || ts.isVariableDeclarationList(container)) {
    return !isSupported(OWNERS[name] ?? OWNERS.Window[name]);
  }

  // A static member is declared in the type of a variable: `declare var URL: { canParse… }`.
  const ownerName = (container.name ?? container.parent.name)?.text ?? "";
  const owner = OWNERS[ownerName.replace(TYPESCRIPT_AFFIXES, "")];
  if (owner) return !isSupported(owner[name] ?? owner[`${name}_static`]);

  // The data has no mixins, such as `ARIAMixin`, but lists their members where they are mixed in.
  return !isSupported(OWNERS.Element[name] ?? OWNERS.HTMLElement[name] ?? OWNERS.Document[name]);
}

function describe(identifier) {
  const file = identifier.getSourceFile();
  const { line } = file.getLineAndCharacterOfPosition(identifier.getStart());
  return `${file.fileName}:${line + 1}: ${identifier.text}`;
}
