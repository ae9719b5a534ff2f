"""Contracts for import-linter that its own wildcards cannot state. pyproject.toml uses them."""

from importlib import import_module

from importlinter import Contract, ContractCheck, fields, output


class _Listing(Contract):
    def check(self, graph, verbose):
        faults = sorted(self.faults(graph))
        return ContractCheck(kept=not faults, metadata={"faults": faults})

    def render_broken_contract(self, check):
        for fault in check.metadata["faults"]:
            output.print_error(fault)


class Offered(_Listing):
    """From outside a package, only the modules in its `__all__` are imported by name."""

    def faults(self, graph):
        for module in graph.find_descendants("duelstation"):
            package, _, name = module.rpartition(".")
            if package == "duelstation" or graph.find_children(module):
                continue
            for importer in graph.find_modules_that_directly_import(module):
                is_outside = importer.split(".")[1:2] != package.split(".")[1:2]
                if is_outside and name not in getattr(import_module(package), "__all__", ()):
                    yield f"{importer} imports {module}, which {package} does not offer."


class LooseModules(_Listing):
    """The top of the package holds no more than so many files."""

    most = fields.IntegerField(minimum=1)

    def faults(self, graph):
        loose = [one for one in graph.find_children("duelstation") if not graph.find_children(one)]
        if len(loose) + 1 > self.most:  # with __init__.py
            yield f"These belong in packages, but for {self.most - 1}: {', '.join(sorted(loose))}."
