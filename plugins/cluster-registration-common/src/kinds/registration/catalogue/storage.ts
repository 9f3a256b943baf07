import { defineComponents } from './defineComponents';

export const storage = defineComponents('storage', {
  openebs: {
    title: 'OpenEBS',
    description:
      'Installs node-local volumes and makes them the default StorageClass.',
    excludes: ['cicd.openebs'],
    releasePrefix: 'openebs-storage-',
    whenSwitchedOff: 'left-running',
  },
  longhorn: {
    title: 'Longhorn',
    description: 'Installs block storage that is replicated across the nodes.',
    releasePrefix: 'longhorn-storage-',
    whenSwitchedOff: 'left-running',
  },
  'nfs-csi-install': {
    title: 'NFS driver',
    description: 'Installs the CSI driver that mounts NFS shares as volumes.',
    whenSwitchedOff: 'left-running',
  },
  'nfs-csi-storageclasses': {
    title: 'NFS StorageClass',
    description: 'Adds a StorageClass whose volumes live on your NFS server.',
    requires: ['storage.nfsCsiInstall'],
    needs: ['nfs'],
    whenSwitchedOff: 'left-running',
  },
});
