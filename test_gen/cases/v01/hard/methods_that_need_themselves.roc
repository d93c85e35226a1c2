# No pattern here names its type, so each method's `where` clause asks for that very method again.
Expr := [Num(I64), Add(Expr, Expr), Neg(Expr), Block(List(Stmt), Expr)].{
	eval = |expr| match expr {
		Num(n) => n
		Add(a, b) => a.eval() + b.eval()
		Neg(a) => -a.eval()
		Block(_, last) => last.eval()
	}

	size = |expr| match expr {
		Num(_) => 1
		Add(a, b) => a.size() + b.size()
		Neg(a) => a.size()
		Block(stmts, last) => stmts.map(|stmt| stmt.size()).sum() + last.size()
	}
}

Stmt := [Do(Expr), Both(Stmt, Stmt)].{
	size = |stmt| match stmt {
		Do(expr) => expr.size()
		Both(a, b) => a.size() + b.size()
	}
}

expect Expr.Add(Num(1), Neg(Num(3))).eval() == -2
expect Expr.Block([Both(Do(Num(1)), Do(Num(2)))], Add(Num(1), Num(1))).size() == 4

Tree(a) := [Leaf, Node(Tree(a), a, Tree(a))].{
	to_list = |tree| match tree {
		Leaf => []
		Node(left, item, right) => left.to_list().append(item).concat(right.to_list())
	}

	fold = |tree, state, step| match tree {
		Leaf => state
		Node(left, item, right) => right.fold(step(left.fold(state, step), item), step)
	}

	map = |tree, change| match tree {
		Leaf => Tree.Leaf
		Node(left, item, right) => Node(left.map(change), change(item), right.map(change))
	}
}

small = Tree.Node(Node(Leaf, 1.U8, Leaf), 2, Leaf)

expect small.fold("", |text, n| text.concat(n.to_str())) == "12"
expect small.map(|n| n + 1).map(|n| n.to_str()).to_list() == ["2", "3"]

Rose := { value : U8, kids : List(Rose) }.{
	total = |rose| rose.value + rose.kids.map(|kid| kid.total()).sum()
}

expect Rose.{ value: 1, kids: [{ value: 2, kids: [] }] }.total() == 3

# One method at many types.
views = |xs| (xs.map(|x| x + 1), xs.map(|x| x.to_str()), xs.map(|x| [x]), xs.map(|x| (x, x)), xs.map(|x| x > 1))

expect views([1.U8]) == ([2], ["1"], [[1]], [(1, 1)], [False])
