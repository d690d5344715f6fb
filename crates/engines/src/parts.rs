//! Splits a problem into parts that can be solved apart.

/// Groups `0..count` so that the items of each tie share a group. Groups and their items are in rising order.
pub fn connected<T: IntoIterator<Item = usize>>(count: usize, ties: impl IntoIterator<Item = T>) -> Vec<Vec<usize>> {
    fn root(parents: &mut [usize], mut item: usize) -> usize {
        while parents[item] != item {
            parents[item] = parents[parents[item]];
            item = parents[item];
        }
        item
    }
    let mut parents: Vec<usize> = (0..count).collect();
    for tie in ties {
        tie.into_iter().reduce(|a, b| {
            let (a, b) = (root(&mut parents, a), root(&mut parents, b));
            parents[a.max(b)] = a.min(b);
            a.min(b)
        });
    }
    let mut groups = vec![Vec::new(); count];
    (0..count).for_each(|item| groups[root(&mut parents, item)].push(item));
    groups.retain(|group| !group.is_empty());
    groups
}
