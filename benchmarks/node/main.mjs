// Loading it shows that the install is whole; the benchmark runs gltfpack's own command line.
import 'gltfpack';
