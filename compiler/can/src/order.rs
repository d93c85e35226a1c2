//! Sorting definitions by what they use.
//!
//! This is Tarjan's algorithm, without recursion. It starts from each node in source order and follows edges in source
//! order, so a definition moves only as far forward as an earlier one needs it: the order in which effects happen.

/// Who uses whom, among the definitions of a module or of a block.
#[derive(Default)]
pub struct Dependencies {
    /// The node whose body is being read. `None` for code that is no definition, such as a block's result.
    pub current: Option<usize>,
    edges: Vec<(usize, usize)>,
    used_from_outside: Vec<usize>,
}

/// Nodes that all use each other, or a single one.
pub struct Component {
    /// In source order.
    pub nodes: Vec<usize>,
    pub recursive: bool,
    /// Something outside the component uses it.
    pub used: bool,
}

impl Dependencies {
    pub fn add_use(&mut self, node: usize) {
        match self.current {
            Some(user) => self.add_edge(user, node),
            None => self.used_from_outside.push(node),
        }
    }

    pub fn add_edge(&mut self, user: usize, node: usize) {
        self.edges.push((user, node));
    }

    /// The components of nodes `0..count`, each after those that it uses. The nodes of `first` come as early as they can.
    pub fn sort(mut self, count: usize, first: &[usize]) -> Vec<Component> {
        self.edges.sort_unstable();
        let mut components = strongly_connected(count, first, &self.edges);
        let component_of = component_of_each_node(&components, count);
        for &(user, node) in &self.edges {
            let component = &mut components[component_of[node]];
            if component_of[user] == component_of[node] {
                component.recursive = true;
            } else {
                component.used = true;
            }
        }
        self.used_from_outside.iter().for_each(|&node| components[component_of[node]].used = true);
        components
    }
}

pub fn component_of_each_node(components: &[Component], count: usize) -> Vec<usize> {
    let mut component_of = vec![0; count];
    for (index, component) in components.iter().enumerate() {
        component.nodes.iter().for_each(|&node| component_of[node] = index);
    }
    component_of
}

#[derive(Clone, Copy)]
enum Visit {
    New,
    /// At this place on the stack of nodes whose component is not complete.
    Open(usize),
    Done,
}

struct Frame {
    node: usize,
    next_edge: usize,
    position: usize,
    /// The lowest place on the stack that this node reaches.
    lowest: usize,
}

/// `edges` is sorted.
fn strongly_connected(count: usize, first: &[usize], edges: &[(usize, usize)]) -> Vec<Component> {
    let mut components = Vec::with_capacity(count);
    let mut visits = vec![Visit::New; count];
    let mut open = Vec::new();
    let mut frames: Vec<Frame> = Vec::new();
    for root in first.iter().copied().chain(0..count) {
        let mut entering = matches!(visits[root], Visit::New).then_some(root);
        loop {
            if let Some(node) = entering.take() {
                let position = open.len();
                let next_edge = edges.partition_point(|&(user, _)| user < node);
                frames.push(Frame { node, next_edge, position, lowest: position });
                visits[node] = Visit::Open(position);
                open.push(node);
            }
            let Some(frame) = frames.last_mut() else { break };
            if let Some(&(_, target)) = edges.get(frame.next_edge).filter(|(user, _)| *user == frame.node) {
                frame.next_edge += 1;
                match visits[target] {
                    Visit::New => entering = Some(target),
                    Visit::Open(position) => frame.lowest = frame.lowest.min(position),
                    Visit::Done => {}
                }
                continue;
            }
            let Frame { position, lowest, .. } = *frame;
            frames.pop();
            if lowest == position {
                let mut nodes = open.split_off(position);
                nodes.sort_unstable();
                nodes.iter().for_each(|&node| visits[node] = Visit::Done);
                components.push(Component { nodes, recursive: false, used: false });
            } else if let Some(parent) = frames.last_mut() {
                parent.lowest = parent.lowest.min(lowest);
            }
        }
    }
    components
}
